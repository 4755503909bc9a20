package dev.podsim.scheduler;

import java.util.ArrayList;
import java.util.function.Consumer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import dev.podsim.api.meta.Selector;

/** Finds the selectors that match a set of labels without trying all: each is filed under one label that it requires. */
final class SelectorIndex<T> {
    private record Filed<T>(Selector selector, T value) {}

    private final Map<Map.Entry<String, String>, List<Filed<T>>> byLabel = new HashMap<>();
    private final List<Filed<T>> others = new ArrayList<>();

    /** The labels that everything it matches has. */
    static List<Map.Entry<String, String>> requiredLabels(Selector selector) {
        List<Map.Entry<String, String>> labels = new ArrayList<>();
        for (Selector.Requirement requirement : selector.requirements()) {
            if (requirement.operator() == Selector.Operator.In && requirement.values().size() == 1) {
                labels.add(Map.entry(requirement.key(), requirement.values().get(0)));
            }
        }
        return labels;
    }

    void add(Selector selector, T value) {
        List<Filed<T>> shortest = null;
        for (Map.Entry<String, String> label : requiredLabels(selector)) {
            List<Filed<T>> filed = byLabel.computeIfAbsent(label, unused -> new ArrayList<>());
            shortest = shortest == null || filed.size() < shortest.size() ? filed : shortest;
        }
        (shortest == null ? others : shortest).add(new Filed<>(selector, value));
    }

    /** Hands out the value of each selector that matches. */
    void selecting(Map<String, String> labels, Consumer<T> action) {
        offer(others, labels, action);
        if (!byLabel.isEmpty()) {
            labels.forEach((key, value) -> offer(byLabel.getOrDefault(Map.entry(key, value), List.of()), labels, action));
        }
    }

    private void offer(List<Filed<T>> candidates, Map<String, String> labels, Consumer<T> action) {
        for (Filed<T> filed : candidates) {
            if (filed.selector.matches(labels)) {
                action.accept(filed.value);
            }
        }
    }
}
