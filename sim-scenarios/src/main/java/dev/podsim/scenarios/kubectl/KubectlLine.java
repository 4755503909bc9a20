package dev.podsim.scenarios.kubectl;

import dev.podsim.kubectl.Command;

/** Reads what a person would type after {@code kubectl}. */
public final class KubectlLine {
    private KubectlLine() {}

    /**
     * The command of a line. Its files are read now.
     *
     * @throws IllegalArgumentException with what to do, if the line is wrong
     */
    public static Command parse(String line, KubectlFiles files) {
        throw new IllegalArgumentException("kubectl lines are not built yet");
    }
}
