package dev.podsim.api.registry;

import dev.podsim.api.meta.Kind;
import dev.podsim.api.schema.BuiltInKind;
import dev.podsim.api.schema.BuiltInKind.Subresource;
import dev.podsim.api.schema.Schema;
import dev.podsim.api.schema.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One served version of one resource. Its scope is {@code kind().isNamespaced()}.
 *
 * @param apiVersion the version served, which need not be that of {@code kind}
 * @param hasStatus whether it has the subresource {@code status}
 * @param scale null if it has no subresource {@code scale}
 * @param columns a definition's {@code additionalPrinterColumns}; none for a built-in resource
 * @param selectableFields what a field selector may name besides the name and the namespace, such as {@code spec.nodeName}
 * @param shape null if nothing is known of its fields
 * @param schema null unless a definition gives one
 */
public record ApiResource(
        Kind<?> kind,
        String apiVersion,
        Names names,
        List<String> verbs,
        boolean hasStatus,
        @Nullable Scale scale,
        List<Column> columns,
        List<String> selectableFields,
        @Nullable Shape shape,
        @Nullable CustomSchema schema,
        Origin origin) {
    /** The verbs of a custom resource, in the order in which discovery lists them. */
    public static final List<String> CUSTOM_VERBS =
            List.of("delete", "deletecollection", "get", "list", "patch", "create", "update", "watch");

    private static final List<String> SUBRESOURCE_VERBS = List.of("get", "patch", "update");
    private static final Scale WORKLOAD_SCALE = new Scale(".spec.replicas", ".status.replicas", ".spec.selector");

    /** The names by which URLs and kubectl know it. */
    public record Names(String plural, String singular, List<String> shortNames, List<String> categories) {}

    /** Where its scale is, as paths such as {@code .spec.replicas}. The selector's path is empty if it has none. */
    public record Scale(String specReplicasPath, String statusReplicasPath, String labelSelectorPath) {}

    /** One of a definition's {@code additionalPrinterColumns}. */
    public record Column(String name, String type, String format, String description, int priority, String jsonPath) {}

    /** Why the cluster serves it. */
    public enum Origin {
        BUILT_IN,
        /** By a CustomResourceDefinition. */
        DEFINED,
        /** A custom kind that is used without its definition. */
        IMPLIED
    }

    static ApiResource builtIn(Kind<?> kind, BuiltInKind facts) {
        List<String> subresources =
                facts.subresources().stream().map(Subresource::name).toList();
        return new ApiResource(
                kind,
                facts.apiVersion(),
                new Names(facts.plural(), singularOf(kind), facts.shortNames(), facts.categories()),
                facts.verbs(),
                subresources.contains("status"),
                subresources.contains("scale") ? WORKLOAD_SCALE : null,
                List.of(),
                facts.selectableFields(),
                facts.type().shape(),
                null,
                Origin.BUILT_IN);
    }

    static ApiResource implied(Kind<?> kind, String apiVersion) {
        Names names = new Names(kind.plural(), singularOf(kind), usualShortNames(kind), List.of());
        ApiResource plain = new ApiResource(
                kind, apiVersion, names, CUSTOM_VERBS, true, null, List.of(), List.of(), null, null, Origin.IMPLIED);
        return kind.group().equals("argoproj.io") ? ArgoResources.completed(plain) : plain;
    }

    /** Those that the definitions of Istio and the Gateway API give. */
    private static List<String> usualShortNames(Kind<?> kind) {
        if (!kind.group().endsWith(".istio.io") && !kind.group().equals("gateway.networking.k8s.io")) {
            return List.of();
        }
        return switch (kind.name()) {
            case "VirtualService" -> List.of("vs");
            case "DestinationRule" -> List.of("dr");
            case "ServiceEntry" -> List.of("se");
            case "Gateway" -> List.of(kind.group().endsWith(".istio.io") ? "gw" : "gtw");
            case "GatewayClass" -> List.of("gc");
            case "ReferenceGrant" -> List.of("refgrant");
            default -> List.of();
        };
    }

    /** Such as {@code deployments.apps}, or {@code pods} in the core group. */
    public String qualified() {
        return kind.group().isEmpty() ? names.plural : names.plural + "." + kind.group();
    }

    /** Such as {@code v1}. */
    public String version() {
        return apiVersion.substring(apiVersion.indexOf('/') + 1);
    }

    /** Every subresource that Kubernetes has for it, whether or not the model can answer it. */
    public List<Subresource> subresources() {
        if (origin == Origin.BUILT_IN) {
            return Schema.kind(apiVersion, kind.name()).orElseThrow().subresources();
        }
        List<Subresource> subresources = new ArrayList<>();
        if (hasStatus) {
            subresources.add(new Subresource("status", apiVersion, kind.name(), SUBRESOURCE_VERBS));
        }
        if (scale != null) {
            subresources.add(new Subresource("scale", "autoscaling/v1", "Scale", SUBRESOURCE_VERBS));
        }
        return List.copyOf(subresources);
    }

    ApiResource withKind(Kind<?> other) {
        return new ApiResource(
                other, apiVersion, names, verbs, hasStatus, scale, columns, selectableFields, shape, schema, origin);
    }

    private static String singularOf(Kind<?> kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }
}
