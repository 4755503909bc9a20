package dev.podsim.api.structural;

import dev.podsim.document.Mapping;
import dev.podsim.document.Scalar;
import dev.podsim.document.Sequence;
import dev.podsim.document.Value;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One node of an {@code openAPIV3Schema}. It only views the document, so a schema that is not used costs nothing. */
public record JsonSchema(Mapping document, boolean isRoot) {
    /** The fields that every resource has, whatever its schema says. */
    static final Set<String> META_FIELDS = Set.of("apiVersion", "kind", "metadata");

    static final String PRESERVE_UNKNOWN_FIELDS = "x-kubernetes-preserve-unknown-fields";
    static final String EMBEDDED_RESOURCE = "x-kubernetes-embedded-resource";
    static final String INT_OR_STRING = "x-kubernetes-int-or-string";
    static final String LIST_TYPE = "x-kubernetes-list-type";
    static final String LIST_MAP_KEYS = "x-kubernetes-list-map-keys";
    static final String MAP_TYPE = "x-kubernetes-map-type";
    static final String VALIDATIONS = "x-kubernetes-validations";

    /** Describes nothing, so that all fields of an object are unknown. */
    static final JsonSchema EMPTY = new JsonSchema(Mapping.EMPTY, false);

    private static final Value TRUE = Value.of(true);

    /** The schema of a whole resource. */
    public static JsonSchema root(Mapping document) {
        return new JsonSchema(document, true);
    }

    /** Such as {@code string}; empty if it has none. */
    public String type() {
        return document.text("type");
    }

    /** Such as {@code date-time}; empty if it has none. */
    public String format() {
        return document.text("format");
    }

    /** Whether its values have an apiVersion, a kind and metadata. */
    public boolean isResource() {
        return isRoot || is(EMBEDDED_RESOURCE);
    }

    /** The schema of a field that it names; null if it names no such field. */
    public @Nullable JsonSchema property(String name) {
        return of(document.mapping("properties").get(name));
    }

    /** The schema of a map's values; null if it is no map. */
    public @Nullable JsonSchema additionalProperties() {
        return child("additionalProperties");
    }

    /** The schema of a list's items. */
    public JsonSchema items() {
        return new JsonSchema(document.mapping("items"), false);
    }

    /** Whether it is a list of the type {@code set} or {@code map}, whose order means nothing. */
    public boolean isUnordered() {
        return listType().equals("set") || listType().equals("map");
    }

    /** What tells an item of this list from the others: its keys in a list of the type {@code map}, or else all of it. */
    public Value identityOf(Value item) {
        if (!listType().equals("map")) {
            return item;
        }
        Mapping identity = Mapping.EMPTY;
        for (String key : texts(LIST_MAP_KEYS)) {
            Value value = item instanceof Mapping fields ? fields.get(key) : null;
            identity = value == null ? identity : identity.with(key, value);
        }
        return identity;
    }

    /** The schema of an object's field or a map's value; null if it has neither. */
    @Nullable
    JsonSchema field(String name) {
        JsonSchema property = property(name);
        return property != null ? property : additionalProperties();
    }

    Set<String> propertyNames() {
        return document.mapping("properties").entries().keySet();
    }

    String listType() {
        return document.text(LIST_TYPE);
    }

    /** Whether a keyword is {@code true}. */
    boolean is(String keyword) {
        return TRUE.equals(document.get(keyword));
    }

    boolean has(String keyword) {
        return document.has(keyword);
    }

    /** Whether a keyword has a value other than false or an empty one. */
    boolean sets(String keyword) {
        Value value = document.get(keyword);
        return value != null
                && !value.equals(Value.of(false))
                && !value.equals(Value.of(""))
                && !value.equals(Mapping.EMPTY)
                && !value.equals(Sequence.EMPTY);
    }

    @Nullable
    Value defaultValue() {
        return document.get("default");
    }

    @Nullable
    BigDecimal number(String keyword) {
        return numberIn(document.get(keyword));
    }

    List<String> texts(String keyword) {
        return document.sequence(keyword).items().stream().map(Value::toString).toList();
    }

    @Nullable
    JsonSchema child(String keyword) {
        return of(document.get(keyword));
    }

    /** The schemas of {@code allOf}, {@code anyOf} or {@code oneOf}. */
    List<JsonSchema> alternatives(String keyword) {
        return has(keyword)
                ? document.sequence(keyword).mappings().stream()
                        .map(each -> new JsonSchema(each, false))
                        .toList()
                : List.of();
    }

    /** Whether it, or any schema below it, has a rule. */
    boolean hasRules() {
        JsonSchema values = additionalProperties();
        return sets(VALIDATIONS)
                || (has("items") && items().hasRules())
                || (values != null && values.hasRules())
                || propertyNames().stream().map(this::property).anyMatch(each -> each != null && each.hasRules());
    }

    static @Nullable BigDecimal numberIn(@Nullable Value value) {
        Object content = value instanceof Scalar scalar ? scalar.value() : null;
        if (content instanceof Long whole) {
            return BigDecimal.valueOf(whole);
        }
        return content instanceof BigDecimal decimal ? decimal : null;
    }

    private static @Nullable JsonSchema of(@Nullable Value value) {
        return value instanceof Mapping mapping ? new JsonSchema(mapping, false) : null;
    }
}
