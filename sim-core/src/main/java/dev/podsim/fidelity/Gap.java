package dev.podsim.fidelity;

import dev.podsim.document.Field;
import dev.podsim.document.Mapping;
import dev.podsim.document.Value;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;

/**
 * A field that the model does not use.
 *
 * @param path its keys, in which {@code *} stands for each item of a list or each entry of a map
 * @param matters tells, by the field's key and value, whether it could change the answer
 * @param effect what the run does instead
 */
record Gap(List<String> path, BiPredicate<String, Value> matters, String effect) {
    /** A field that matters unless it is empty, or has one of the given values. The path's keys are split at spaces. */
    static Gap unless(String path, List<String> harmless, String effect) {
        return when(
                path,
                (key, value) -> !Mapping.of(key, value).omitEmpty().isEmpty() && !harmless.contains(value.toString()),
                effect);
    }

    /** A field that matters unless it is empty or false. */
    static Gap of(String path, String effect) {
        return unless(path, List.of(), effect);
    }

    static Gap when(String path, BiPredicate<String, Value> matters, String effect) {
        return new Gap(List.of(path.split(" ")), matters, effect);
    }

    /** Reports the path and the effect of each place under {@code root} where it matters. */
    void find(Field root, BiConsumer<String, String> found) {
        find(root, 0, found);
    }

    private void find(Field field, int depth, BiConsumer<String, String> found) {
        Value value = field.value();
        if (value == null) {
            return;
        }
        if (depth == path.size()) {
            if (matters.test(field.name(), value)) {
                found.accept(field.path(), effect);
            }
        } else if (path.get(depth).equals("*")) {
            for (Field each : field.isSequence() ? field.items() : field.entries()) {
                find(each, depth + 1, found);
            }
        } else {
            find(field.get(path.get(depth)), depth + 1, found);
        }
    }
}
