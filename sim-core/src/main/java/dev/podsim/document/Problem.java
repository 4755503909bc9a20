package dev.podsim.document;

/** One thing that is wrong with the input: where, and what to do about it. */
public record Problem(Source source, String message) {
    @Override
    public String toString() {
        return source.isKnown() ? source + ": " + message : message;
    }
}
