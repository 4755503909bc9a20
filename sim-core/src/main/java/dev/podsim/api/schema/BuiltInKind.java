package dev.podsim.api.schema;

import java.util.List;

/**
 * A kind at one of the versions that Kubernetes serves, as discovery describes it. It is a line of {@code resources.txt}:
 * the apiVersion, the kind and its type's name, then facts.
 */
public final class BuiltInKind {
    /** Such as {@code scale}, which speaks in the kind Scale of {@code autoscaling/v1}. */
    public record Subresource(String name, String apiVersion, String kind, List<String> verbs) {}

    /** The heading of a column of {@code kubectl get}. One whose priority is not 0 is shown only by {@code -o wide}. */
    public record Heading(String name, String type, String format, int priority) {}

    private final TableLine line;

    BuiltInKind(String text) {
        line = new TableLine(text);
    }

    public String apiVersion() {
        return line.word(0);
    }

    /** Such as {@code Deployment}. */
    public String name() {
        return line.word(1);
    }

    public BuiltInType type() {
        return TypeTable.named(line.word(2));
    }

    /** Its resource. It is empty for Scale, Eviction and TokenRequest, which only subresources use. */
    public String plural() {
        return line.fact("plural");
    }

    public boolean isNamespaced() {
        return line.has("namespaced") || plural().isEmpty();
    }

    public List<String> verbs() {
        return line.list("verbs");
    }

    public List<String> shortNames() {
        return line.list("short");
    }

    public List<String> categories() {
        return line.list("categories");
    }

    /** What a field selector may name besides {@code metadata.name} and {@code metadata.namespace}. */
    public List<String> selectableFields() {
        return line.list("selectable");
    }

    public List<Subresource> subresources() {
        return parts("subresources").stream()
                .map(part -> new Subresource(part[0], part[1], part[2], List.of(part[3].split("\\+", -1))))
                .toList();
    }

    public List<Heading> headings() {
        return parts("columns").stream()
                .map(part -> new Heading(part[0], part[1], part[2], Integer.parseInt(part[3])))
                .toList();
    }

    private List<String[]> parts(String fact) {
        return line.list(fact).stream().map(item -> item.split(":", -1)).toList();
    }

    @Override
    public String toString() {
        return apiVersion() + " " + name();
    }
}
