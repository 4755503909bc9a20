package dev.podsim.document;

import java.util.List;
import java.util.stream.Collectors;

/** A scenario or a manifest cannot be run. The message has a line for each problem, with its file and line. */
public final class BadInputException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient List<Problem> problems;

    /** With several problems. */
    public BadInputException(List<Problem> problems) {
        super(problems.stream().map(Problem::toString).collect(Collectors.joining("\n")));
        this.problems = List.copyOf(problems);
    }

    /** With one problem. */
    public BadInputException(Source source, String message) {
        this(List.of(new Problem(source, message)));
    }

    /** Each thing that is wrong, with its file and line. */
    public List<Problem> problems() {
        return problems;
    }
}
