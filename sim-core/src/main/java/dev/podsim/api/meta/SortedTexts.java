package dev.podsim.api.meta;

import java.util.AbstractMap;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Labels or annotations: immutable, sorted by key, and quick to hash, since indexes file pods under them. */
public final class SortedTexts extends AbstractMap<String, String> {
    private final Map<String, String> texts;
    private final int hash;

    private SortedTexts(Map<String, String> unsorted) {
        texts = Collections.unmodifiableMap(new TreeMap<>(unsorted));
        hash = texts.hashCode();
    }

    /** A map with the same entries. */
    public static Map<String, String> copyOf(Map<String, String> texts) {
        return texts instanceof SortedTexts ? texts : new SortedTexts(texts);
    }

    @Override
    public @Nullable String get(Object key) {
        return texts.get(key);
    }

    @Override
    public boolean containsKey(Object key) {
        return texts.containsKey(key);
    }

    @Override
    public void forEach(BiConsumer<? super String, ? super String> action) {
        texts.forEach(action);
    }

    @Override
    public Set<Entry<String, String>> entrySet() {
        return texts.entrySet();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other || texts.equals(other);
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
