package dev.podsim.spec;

import dev.podsim.document.Field;
import dev.podsim.document.Glob;
import dev.podsim.document.Mapping;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * One entry of {@code apps}: which containers it is about, and the fields that it sets for them. Rules are equal if
 * they set the same fields to the same values, however those are spelled.
 *
 * @param guesses those of its preset that it does not replace
 */
public record AppRule(
        Glob image,
        Glob workload,
        Glob container,
        Mapping fields,
        List<Presets.Figure> guesses,
        Mapping written,
        Origin origin) {
    /** Reads an entry, and validates its fields. */
    public static AppRule decode(Field entry) {
        List<Presets.Figure> preset = Presets.figuresOf(entry.get("preset"));
        Mapping own = entry.mapping()
                .without("image", "workload", "container", "preset")
                .withoutNulls();
        AppRule rule = new AppRule(
                new Glob(entry.get("image").text("*")),
                WorkloadName.glob(entry.get("workload")),
                new Glob(entry.get("container").text("*")),
                Presets.toFields(preset).mergedWith(own),
                preset.stream()
                        .filter(figure -> figure.guess() && !figure.isSetIn(own))
                        .toList(),
                entry.mapping(),
                Origin.of(entry));
        App.decode(entry);
        entry.rejectUnknownFields();
        return rule;
    }

    /** Whether it is about this container of this workload. */
    public boolean matches(WorkloadName owner, String containerName, String imageName) {
        return image.matches(imageName) && owner.matches(workload) && container.matches(containerName);
    }

    /** Whether it has a pattern for the image or the container. Only then can it be about one that Istio has added. */
    public boolean picksContainers() {
        return !image.matches("") || !container.matches("");
    }

    /** Whether it is plain from the patterns that it matches every container that the other does. */
    public boolean includes(AppRule other) {
        return image.matches(other.image.pattern())
                && workload.matches(other.workload.pattern())
                && container.matches(other.container.pattern());
    }

    /** What it matches, for messages: {@code image shop/web:*}. */
    public String subject() {
        StringJoiner text = new StringJoiner(", ").setEmptyValue("every container");
        Mapping.of("image", image.pattern(), "workload", workload.pattern(), "container", container.pattern())
                .entries()
                .forEach((name, glob) -> {
                    if (!glob.toString().equals("*")) {
                        text.add(name + " " + glob);
                    }
                });
        return text.toString();
    }

    private List<Object> meaning() {
        return List.of(image, workload, container, App.of(fields), keysOf(fields));
    }

    private static Map<String, Object> keysOf(Mapping mapping) {
        Map<String, Object> keys = new HashMap<>();
        mapping.entries().keySet().forEach(key -> keys.put(key, keysOf(mapping.mapping(key))));
        return keys;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof AppRule rule && meaning().equals(rule.meaning());
    }

    @Override
    public int hashCode() {
        return meaning().hashCode();
    }
}
