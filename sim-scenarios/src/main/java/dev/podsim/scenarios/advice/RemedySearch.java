package dev.podsim.scenarios.advice;

import dev.podsim.Result;
import dev.podsim.Scenario;
import dev.podsim.scenarios.remedy.Complaint;
import dev.podsim.scenarios.remedy.Ladder;
import dev.podsim.scenarios.remedy.ProposedChange;
import dev.podsim.scenarios.remedy.RemedyCatalogue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Looks for the fewest and smallest changes that reach a goal. It tries each ladder alone, and stops at the first cure.
 * If none is enough, it keeps those that helped, looks afresh at what is still wrong, and at last drops and shrinks
 * whatever it can.
 */
final class RemedySearch {
    private static final int MOST_ROUNDS = 8;

    /** A ladder on which so many rungs in a row changed nothing is tried only at its top. */
    private static final int FLAT_RUNGS = 2;

    private final Scenario scenario;
    private final Yardstick yardstick;
    private final EventBudget budget;
    private final int seeds;
    private final Map<List<ProposedChange>, Candidate> trials = new HashMap<>();
    private final Set<Ladder> tried = new LinkedHashSet<>();
    private Candidate best;

    RemedySearch(Result original, Yardstick yardstick, EventBudget budget, int seeds) {
        scenario = original.replay().scenario();
        this.yardstick = yardstick;
        this.budget = budget;
        this.seeds = seeds;
        best = new Candidate(List.of(), scenario, List.of(original), yardstick.distanceOf(original));
    }

    /** The best so far, also after the budget has run out. */
    Candidate best() {
        return best;
    }

    /** The ladders that were climbed, in that order. */
    Set<Ladder> tried() {
        return tried;
    }

    void run() throws EventBudget.Exhausted {
        Candidate start = best;
        improve(false);
        if (!yardstick.isEnough(best.last())) {
            improve(true);
        }
        if (!yardstick.isEnough(best.last()) && !best.picks().isEmpty()) {
            // What helped may have led to a dead end.
            Candidate nearest = best;
            best = start;
            try {
                improve(true);
            } finally {
                offer(nearest);
            }
        }
        trim();
    }

    /** What applies to the best so far, the likeliest first. */
    Iterator<Ladder> ladders() {
        List<Complaint> complaints = yardstick.missesIn(best.last()).stream()
                .map(Goal.Miss::complaint)
                .toList();
        return RemedyCatalogue.against(complaints, scenario, best.scenario(), best.last());
    }

    /** The runs of a trial on all seeds, whatever they miss; fewer if one cannot be run. */
    List<Result> onAllSeeds(Candidate trial) throws EventBudget.Exhausted {
        List<Result> results = new ArrayList<>(trial.results());
        while (results.size() < seeds) {
            Optional<EventBudget.Run> next = budget.run(trial.scenario().withSeed(scenario.seed() + results.size()));
            if (next.isEmpty()) {
                break;
            }
            results.add(next.get().result());
        }
        return results;
    }

    private void improve(boolean lastResorts) throws EventBudget.Exhausted {
        for (int round = 0; round < MOST_ROUNDS && !best.cures(); round++) {
            Candidate start = best;
            List<Candidate> climbs = new ArrayList<>();
            for (Iterator<Ladder> ladders = ladders(); !best.cures() && ladders.hasNext(); ) {
                Ladder ladder = ladders.next();
                if (lastResorts || !ladder.lastResort()) {
                    Candidate top = climb(start, ladder);
                    tried.add(ladder);
                    climbs.add(top);
                    offer(top);
                }
            }
            combine(start, climbs);
            if (!best.beats(start)) {
                return;
            }
        }
    }

    /** The lowest rung that cures, or else the one that comes nearest. */
    private Candidate climb(Candidate start, Ladder ladder) throws EventBudget.Exhausted {
        int top = ladder.rungs().size() - 1;
        Candidate nearest = attempt(start.with(new Candidate.Pick(ladder, 0)));
        int flat = nearest.beats(start) ? 0 : 1;
        for (int rung = 1; rung <= top && !nearest.cures(); rung++) {
            if (flat == FLAT_RUNGS
                    && !attempt(start.with(new Candidate.Pick(ladder, top))).beats(nearest)) {
                break;
            }
            Candidate next = attempt(start.with(new Candidate.Pick(ladder, rung)));
            flat = next.beats(nearest) ? 0 : flat + 1;
            nearest = next.beats(nearest) ? next : nearest;
        }
        return nearest;
    }

    private void combine(Candidate start, List<Candidate> climbs) throws EventBudget.Exhausted {
        for (Candidate climb : climbs) {
            if (!best.cures() && climb.beats(start) && !best.picks().contains(lastPickOf(climb))) {
                offer(attempt(best.with(lastPickOf(climb))));
            }
        }
        if (best.beats(start)) {
            return;
        }
        // Some changes do nothing without another, as a second replica that a drain takes together with the first.
        List<Candidate.Pick> harmless = climbs.stream()
                .filter(climb -> !start.beats(climb))
                .map(RemedySearch::lastPickOf)
                .toList();
        for (int count = 2; count <= harmless.size() && !best.beats(start); count++) {
            offer(attempt(
                    Stream.concat(start.picks().stream(), harmless.stream().limit(count))
                            .toList()));
        }
    }

    private static Candidate.Pick lastPickOf(Candidate trial) {
        return trial.picks().get(trial.picks().size() - 1);
    }

    private void offer(Candidate trial) {
        best = trial.beats(best) ? trial : best;
    }

    /** A change that helped early on may be needless, or too large, beside the later ones. */
    private void trim() throws EventBudget.Exhausted {
        Candidate untrimmed = best;
        for (Candidate.Pick pick : untrimmed.picks()) {
            // One rung below the lowest is no change at all.
            for (int rung = -1; rung < pick.rung() && untrimmed.picks().size() > 1; rung++) {
                List<Candidate.Pick> picks = new ArrayList<>(best.picks());
                int index = picks.indexOf(pick);
                picks.remove(index);
                if (rung >= 0) {
                    picks.add(index, new Candidate.Pick(pick.ladder(), rung));
                }
                Candidate smaller = attempt(picks);
                if (!untrimmed.beats(smaller)) {
                    best = smaller;
                    break;
                }
            }
        }
    }

    private Candidate attempt(List<Candidate.Pick> picks) throws EventBudget.Exhausted {
        List<ProposedChange> changes =
                picks.stream().map(Candidate.Pick::change).toList();
        Candidate known = trials.get(changes);
        if (known == null) {
            known = run(picks, changes);
            trials.put(changes, known);
        }
        return new Candidate(picks, known.scenario(), known.results(), known.distance());
    }

    private Candidate run(List<Candidate.Pick> picks, List<ProposedChange> changes) throws EventBudget.Exhausted {
        Candidate invalid = new Candidate(picks, scenario, List.of(), Double.POSITIVE_INFINITY);
        Scenario changed = ProposedChange.applyAll(changes, scenario).orElse(null);
        if (changed == null) {
            return invalid;
        }
        List<Result> results = new ArrayList<>();
        double distance = 0;
        while (distance == 0 && results.size() < seeds) {
            EventBudget.Run run = budget.run(changed.withSeed(scenario.seed() + results.size()))
                    .orElse(null);
            if (run == null || (results.isEmpty() && onlyPostpones(changed, run))) {
                return invalid;
            }
            results.add(run.result());
            distance = yardstick.distanceOf(run.result());
        }
        return new Candidate(picks, changed, results, distance);
    }

    /** A long sleep or grace period can put the failures off until the run is over, so it is run on until its pods stop. */
    private boolean onlyPostpones(Scenario changed, EventBudget.Run run) throws EventBudget.Exhausted {
        if (run.stopping().isZero() || !yardstick.isEnough(run.result())) {
            return false;
        }
        Scenario longer = changed.toBuilder()
                .duration(changed.duration().plus(run.stopping()))
                .build();
        return budget.run(longer)
                .filter(whole -> yardstick.isEnough(whole.result()))
                .isEmpty();
    }
}
