package dev.podsim.document;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Helps with a mistyped name. */
public final class Suggestions {
    private static final int MOST_LISTED = 12;
    private static final int LONGEST_COMPARED = 100;

    private Suggestions() {}

    /** A sentence that offers the nearest valid name, or lists them if none is near. Empty if there are none. */
    public static String forName(String name, Collection<String> valid) {
        String typed = name.substring(0, Math.min(name.length(), LONGEST_COMPARED));
        String nearest = valid.stream()
                .min(Comparator.comparingInt(candidate -> distance(typed, candidate)))
                .orElse(null);
        if (nearest == null) {
            return "";
        }
        boolean near = distance(typed, nearest) <= Math.max(2, nearest.length() / 3);
        return near || valid.size() > MOST_LISTED || valid.size() == 1
                ? "Did you mean \"" + nearest + "\"?"
                : "The nearest is \"" + nearest + "\", of: " + String.join(", ", valid);
    }

    private static int distance(String typed, String candidate) {
        return LevenshteinDistance.getDefaultInstance()
                .apply(typed.toLowerCase(Locale.ROOT), candidate.toLowerCase(Locale.ROOT));
    }
}
