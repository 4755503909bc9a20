package dev.podsim.scenarios.remedy;

import dev.podsim.Result;
import dev.podsim.Scenario;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Looks up the remedies that apply to a run. */
public final class RemedyCatalogue {
    private RemedyCatalogue() {}

    /**
     * The ladders that may cure the complaints, the likeliest first. Each is worked out only when it is asked for.
     *
     * @param written the scenario as the user wrote it
     * @param scenario the same with the changes that have been made so far, of which {@code result} is a run
     */
    public static Iterator<Ladder> against(
            List<Complaint> complaints, Scenario written, Scenario scenario, Result result) {
        Situation situation =
                new Situation(scenario, result, written.spec().apps().size());
        Set<Ladder> seen = new HashSet<>();
        return Triage.of(complaints, situation).stream()
                .flatMap(lead -> {
                    List<Suspect> suspects = situation.versions().stream()
                            .map(version -> new Suspect(situation, version, lead.site()))
                            .toList();
                    return lead.symptom().rules().stream().map(rule -> ladder(rule, suspects));
                })
                .filter(ladder -> !ladder.rungs().isEmpty() && seen.add(ladder))
                .iterator();
    }

    /** A change has to be made in every version of a manifest that lacks it, or the next apply would undo it. */
    private static Ladder ladder(Rule rule, List<Suspect> versions) {
        List<List<ProposedChange>> ladders = versions.stream()
                .map(rule::changes)
                .filter(changes -> !changes.isEmpty())
                .toList();
        List<ProposedChange> rungs = new ArrayList<>();
        for (int rung = 0; rung < ladders.stream().mapToInt(List::size).max().orElse(0); rung++) {
            Map<List<Object>, Patch> patches = new LinkedHashMap<>();
            String sentence = "";
            for (List<ProposedChange> ladder : ladders) {
                ProposedChange change = ladder.get(Math.min(rung, ladder.size() - 1));
                sentence = change.sentence();
                change.patches().forEach(patch -> patches.putIfAbsent(identity(patch), patch));
            }
            rungs.add(new ProposedChange(sentence, List.copyOf(patches.values())));
        }
        return new Ladder(rungs, rule.isLastResort());
    }

    /** A new object is added once, whichever manifest it is to stand beside. */
    private static List<Object> identity(Patch patch) {
        return patch.creates() ? List.of(patch.object()) : List.of(patch);
    }
}
