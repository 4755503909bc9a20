package dev.podsim.document;

/** Where a value was written. Lines count from 1; a value that was built in code has {@link #NONE}. */
public record Source(String file, int line) {
    public static final Source NONE = new Source("", 0);

    /** Whether it names a file. */
    public boolean isKnown() {
        return !file.isEmpty();
    }

    /** This source, or the other if this one is not known. */
    public Source or(Source other) {
        return isKnown() ? this : other;
    }

    @Override
    public String toString() {
        return line > 0 ? file + ":" + line : file;
    }
}
