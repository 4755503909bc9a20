package dev.podsim.scenarios.yaml;

import dev.podsim.document.BadInputException;
import dev.podsim.document.Source;

/** Keeps count of what has been read, and refuses input that is far larger than any real one. */
final class Limits {
    static final int MOST_CHARACTERS = 32 << 20;
    static final int DEEPEST = 100;
    static final int MOST_VALUES = 1_000_000;
    /** A long text counts as several values, since aliases can repeat it. */
    private static final int CHARACTERS_PER_VALUE = 64;

    private long values;

    /** How many values have been counted. */
    long values() {
        return values;
    }

    void countText(String text, Source source) {
        count(1 + text.length() / CHARACTERS_PER_VALUE, source);
    }

    void count(long more, Source source) {
        values += more;
        if (values > MOST_VALUES) {
            throw new BadInputException(source, "the input has more than the limit of " + MOST_VALUES
                    + " values, with its aliases expanded. Leave out the objects that the scenario does not need");
        }
    }

    static void checkDepth(int depth, Source source) {
        if (depth > DEEPEST) {
            throw new BadInputException(source, "nested deeper than the limit of " + DEEPEST + " levels. Check the brackets and the indentation");
        }
    }
}
