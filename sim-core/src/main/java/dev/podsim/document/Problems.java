package dev.podsim.document;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Collects what is wrong, so that all of it can be reported at once. */
public final class Problems {
    private final Set<Problem> found = new LinkedHashSet<>();

    public void add(Source source, String message) {
        found.add(new Problem(source, message));
    }

    /** Runs a part of the work, and keeps its problems instead of stopping at them. */
    public void collect(Runnable work) {
        try {
            work.run();
        } catch (BadInputException e) {
            found.addAll(e.problems());
        }
    }

    public int count() {
        return found.size();
    }

    /**
     * Ends the work if anything was wrong.
     *
     * @throws BadInputException with every problem, file by file in the order of their lines
     */
    public void throwIfAny() {
        if (!found.isEmpty()) {
            Map<String, Integer> files = new HashMap<>();
            found.forEach(problem -> files.putIfAbsent(problem.source().file(), files.size()));
            throw new BadInputException(found.stream()
                    .sorted(Comparator.comparing((Problem problem) -> files.getOrDefault(problem.source().file(), 0))
                            .thenComparing(problem -> problem.source().line()))
                    .toList());
        }
    }
}
