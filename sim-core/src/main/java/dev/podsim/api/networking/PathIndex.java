package dev.podsim.api.networking;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the routes that a path may match, by the text that it must begin with, without looking at the others. */
public final class PathIndex<T> {
    private record Entry<T>(int order, T value) {}

    private final Map<String, List<Entry<T>>> byBeginning = new HashMap<>();
    private int size;

    /** Adds a value that matters only to paths which begin so. */
    public void add(String beginning, T value) {
        byBeginning.computeIfAbsent(beginning, unused -> new ArrayList<>(1)).add(new Entry<>(size++, value));
    }

    /** The values that may matter to a path, in the order in which they were added. */
    public List<T> find(String path) {
        List<Entry<T>> found = new ArrayList<>();
        for (int length = 0; length <= path.length(); length++) {
            found.addAll(byBeginning.getOrDefault(path.substring(0, length), List.of()));
        }
        found.sort(Comparator.comparingInt(Entry::order));
        return found.stream().map(Entry::value).toList();
    }
}
