package dev.podsim.apiserver;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds a store's objects by something other than their name. It is up to date before any observer is told. */
public final class Index<K, T> {
    private final Function<T, ?> basis;
    private final Function<T, List<K>> keys;
    private final Map<K, Set<Store.Cell<T>>> cells = new HashMap<>();

    /** While an object's {@code basis} stays equal, so do its keys. */
    Index(Function<T, ?> basis, Function<T, List<K>> keys) {
        this.basis = basis;
        this.keys = keys;
    }

    /** A snapshot, in the order in which they got this key. */
    public List<T> get(K key) {
        return Store.objects(cells.getOrDefault(key, Set.of()));
    }

    public int count(K key) {
        return cells.getOrDefault(key, Set.of()).size();
    }

    void add(Store.Cell<T> cell) {
        for (K key : keys.apply(cell.object)) {
            cells.computeIfAbsent(key, unused -> new LinkedHashSet<>()).add(cell);
        }
    }

    void remove(Store.Cell<T> cell, T object) {
        for (K key : keys.apply(object)) {
            Set<Store.Cell<T>> holders = cells.get(key);
            if (holders != null && holders.remove(cell) && holders.isEmpty()) {
                cells.remove(key);
            }
        }
    }

    void move(Store.Cell<T> cell, @Nullable T before) {
        if (before == null) {
            add(cell);
        } else if (!Objects.equals(basis.apply(before), basis.apply(cell.object))) {
            remove(cell, before);
            add(cell);
        }
    }
}
