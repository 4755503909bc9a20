package dev.podsim.api.apiextensions;

import dev.podsim.document.Mapping;
import dev.podsim.document.Value;
import org.jspecify.annotations.Nullable;

/** Reads and writes at the paths of a scale subresource, such as {@code .spec.replicas}. */
public final class ScalePaths {
    private ScalePaths() {}

    /** Null if there is nothing at the path, or the path is empty. */
    public static @Nullable Value read(Mapping object, String path) {
        Value found = object;
        for (String key : path.replaceFirst("^\\.", "").split("\\.", -1)) {
            found = found instanceof Mapping fields ? fields.get(key) : null;
        }
        return found;
    }

    /** The object with a number at the path. */
    public static Mapping write(Mapping object, String path, int replicas) {
        int end = path.indexOf('.', 1);
        return end < 0
                ? object.with(path.substring(1), replicas)
                : object.edit(path.substring(1, end), inner -> write(inner, path.substring(end), replicas));
    }
}
