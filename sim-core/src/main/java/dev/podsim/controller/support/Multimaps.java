package dev.podsim.controller.support;

import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** Maps of sets that keep their order, and have no empty set. */
final class Multimaps {
    private Multimaps() {}

    /** Returns whether the key is new. */
    static <K, V> boolean add(Map<K, Set<V>> map, K key, V value) {
        Set<V> values = map.computeIfAbsent(key, unused -> new LinkedHashSet<>());
        return values.add(value) && values.size() == 1;
    }

    /** Returns whether the key went with it. */
    static <K, V> boolean remove(Map<K, Set<V>> map, K key, V value) {
        Set<V> values = map.get(key);
        boolean emptied = values != null && values.remove(value) && values.isEmpty();
        if (emptied) {
            map.remove(key);
        }
        return emptied;
    }
}
