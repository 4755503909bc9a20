package dev.podsim.result;

import java.io.Serializable;
import java.util.Collection;
import java.util.List;

/**
 * Something in the manifests that the model leaves out, and that could change the answer. Like gaps share an entry:
 * each of its objects has each of its fields.
 *
 * @param object its name, or several with commas between them
 * @param field its path, or several likewise; empty for the whole object
 * @param effect what the run does instead, in a few words
 */
public record Omission(String object, String field, String effect) implements Serializable {
    private static final String COMMA = ", ";

    /** One entry for these fields of these objects. */
    public static Omission of(Collection<String> objects, Collection<String> fields, String effect) {
        return new Omission(String.join(COMMA, objects), String.join(COMMA, fields), effect);
    }

    /** The names in {@link #object}. */
    public List<String> objects() {
        return List.of(object.split(COMMA, -1));
    }

    /** The paths in {@link #field}. */
    public List<String> fields() {
        return List.of(field.split(COMMA, -1));
    }
}
