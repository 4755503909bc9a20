package dev.podsim.run;

import dev.podsim.result.Assumption;
import dev.podsim.spec.AppRule;
import dev.podsim.spec.Presets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Names the presets' guesses that a run rests on. */
final class PresetCaveats {
    private PresetCaveats() {}

    /** Each entry's guesses, but for those that a later entry replaces for all its containers. */
    static List<Assumption> of(List<AppRule> rules) {
        List<Assumption> found = new ArrayList<>();
        for (int i = 0; i < rules.size(); i++) {
            add(rules.get(i), rules.subList(i + 1, rules.size()), found);
        }
        return found;
    }

    private static void add(AppRule rule, List<AppRule> later, List<Assumption> found) {
        List<Presets.Figure> guesses = rule.guesses().stream()
                .filter(guess ->
                        later.stream().noneMatch(other -> other.includes(rule) && guess.isSetIn(other.fields())))
                .toList();
        if (!guesses.isEmpty()) {
            found.add(new Assumption(
                    rule.subject(),
                    guesses.stream()
                            .map(guess -> guess.field() + " " + guess.value())
                            .collect(Collectors.joining(
                                    ", ",
                                    "rests on the guesses of preset "
                                            + guesses.get(0).preset() + ": ",
                                    ""))));
        }
    }
}
