package dev.podsim.spec;

import dev.podsim.api.core.Pod;
import dev.podsim.api.meta.Selector;
import dev.podsim.document.Field;
import org.jspecify.annotations.Nullable;

/** One pod: by name ({@code db-0}, {@code shop/db-0}), or the oldest that a selector ({@code app=web}) matches. */
public record PodChoice(String text, @Nullable Selector selector) {
    /**
     * Reads a choice. What has an operator in it is a selector.
     *
     * @throws IllegalArgumentException with a message for the user
     */
    public static PodChoice parse(String text) {
        if (text.isEmpty()) {
            throw new IllegalArgumentException("needs a pod's name, or a selector such as app=web");
        }
        return new PodChoice(text, text.matches("[\\w./-]+") ? null : Selector.parse(text));
    }

    static PodChoice decode(Field field) {
        return field.parse(PodChoice::parse, new PodChoice("", null));
    }

    /** Whether it has the name or the labels. It need not be the oldest that does. */
    public boolean matches(Pod pod) {
        return selector != null
                ? selector.matches(pod.labels())
                : text.equals(pod.name()) || text.equals(pod.namespace() + "/" + pod.name());
    }

    @Override
    public String toString() {
        return text;
    }
}
