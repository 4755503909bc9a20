package dev.podsim.apiserver.rest;

import java.util.function.Consumer;

/**
 * How a write is to be made.
 *
 * @param manager the field manager. It is empty for a writer in the process, whose fields are not tracked, whose typos
 *     are refused with their line, and whose namespace is made if it is missing
 * @param subresource such as {@code status}; empty for the object itself
 * @param force whether an apply takes over the fields of other managers
 */
public record WriteOptions(
        String manager, String subresource, boolean force, FieldValidation validation, Consumer<String> warnings) {

    /** For the timeline's kubectl and for users' reconcilers. */
    public static final WriteOptions IN_PROCESS =
            new WriteOptions("", "", false, FieldValidation.Strict, warning -> {});

    /** What becomes of a field that the schema lacks. It is spelled as in the API. */
    public enum FieldValidation {
        Ignore,
        Warn,
        Strict
    }

    /** The same, through a subresource. */
    public WriteOptions through(String other) {
        return new WriteOptions(manager, other, force, validation, warnings);
    }
}
