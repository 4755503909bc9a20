package dev.podsim.result;

import java.io.Serializable;

/**
 * Something in the manifests that the model leaves out, and that could change the answer.
 *
 * @param field its path, or empty for the whole object
 * @param effect what the run does instead, in a few words
 */
public record Omission(String object, String field, String effect) implements Serializable {}
