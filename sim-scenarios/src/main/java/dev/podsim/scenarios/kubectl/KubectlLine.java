package dev.podsim.scenarios.kubectl;

import dev.podsim.kubectl.Command;
import java.util.ArrayList;
import java.util.List;

/** Reads what a person would type after {@code kubectl}. */
public final class KubectlLine {
    private static final int LONGEST = 100_000;

    private static final List<String> NOT_BUILT =
            List.of("get", "describe", "top", "events", "rollout status", "rollout history");

    private KubectlLine() {}

    /**
     * The command of a line. Its files are read now.
     *
     * @throws IllegalArgumentException with what to do, if the line is wrong
     * @throws dev.podsim.document.BadInputException if one of its files is
     */
    public static Command parse(String line, KubectlFiles files) {
        Arguments.require(line.length() <= LONGEST, "the line has over 100,000 characters. Put long text in a file");
        List<String> words = new ArrayList<>(ShellWords.split(line));
        if (!words.isEmpty() && words.get(0).equals("kubectl")) {
            words.remove(0);
        }
        String name = takeVerb(words);
        boolean fromFile = words.stream().anyMatch(word -> word.startsWith("-f") || word.startsWith("--filename"));
        if (name.equals("set") || name.equals("rollout") || (name.equals("create") && !fromFile)) {
            name = (name + " " + takeVerb(words)).strip();
        }
        Arguments.require(!NOT_BUILT.contains(name), "kubectl " + name + " is not built yet");
        Verb verb = Verb.named(name);
        return verb.read(new Arguments(verb, words, files));
    }

    /** Takes out the first word that is neither a flag nor the namespace; empty if there is none. */
    private static String takeVerb(List<String> words) {
        int index = 0;
        while (index < words.size() && words.get(index).startsWith("-")) {
            index += words.get(index).matches("-n|--namespace") ? 2 : 1;
        }
        return index < words.size() ? words.remove(index) : "";
    }
}
