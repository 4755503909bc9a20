package dev.podsim.scheduler;

import dev.podsim.api.meta.Selector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Finds the queries that may match a pod without trying all: each is filed under one tag that its pods must have. */
final class QueryIndex<T> {
    /** A label in a namespace. Any part may be {@link #ANY}. */
    record Tag(String namespace, String key, String value) {
        private static final String ANY = "*";

        static List<Tag> carriedBy(PodShape.Key pod) {
            List<Tag> tags = new ArrayList<>();
            for (String namespace : List.of(pod.namespace(), ANY)) {
                pod.labels().forEach((key, value) -> tags.add(new Tag(namespace, key, value)));
                tags.add(new Tag(namespace, ANY, ANY));
            }
            return tags;
        }

        /** Of the tags that every match of the query has, the one with the fewest entries. */
        static Tag rarest(PodQuery query, Map<Tag, ? extends List<?>> filed) {
            boolean single = query.namespaces().size() == 1 && query.namespaceSelector() == null;
            String namespace = single ? query.namespaces().get(0) : ANY;
            return query.labels().requirements().stream()
                    .filter(needed -> needed.operator() == Selector.Operator.In
                            && needed.values().size() == 1)
                    .map(needed ->
                            new Tag(namespace, needed.key(), needed.values().get(0)))
                    .min(Comparator.comparingInt(
                            tag -> filed.containsKey(tag) ? filed.get(tag).size() : 0))
                    .orElse(new Tag(namespace, ANY, ANY));
        }
    }

    private final Map<Tag, List<T>> filed = new HashMap<>();

    void add(PodQuery query, T value) {
        filed.computeIfAbsent(Tag.rarest(query, filed), unused -> new ArrayList<>())
                .add(value);
    }

    /** Hands out the value of every query that matches the pod, and of a few that do not. */
    void candidates(PodShape pod, Consumer<T> action) {
        if (!filed.isEmpty()) {
            for (Tag tag : pod.tags) {
                filed.getOrDefault(tag, List.of()).forEach(action);
            }
        }
    }
}
