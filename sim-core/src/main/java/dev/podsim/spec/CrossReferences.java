package dev.podsim.spec;

import dev.podsim.document.Field;
import dev.podsim.document.Problems;
import dev.podsim.document.Suggestions;
import dev.podsim.engine.Durations;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** Checks the parts of a scenario against each other. */
public final class CrossReferences {
    private static final double MOST_ARRIVALS = 20e9;

    private final Plan plan;
    private final Problems problems;
    private final List<String> databases;

    private CrossReferences(Plan plan, Problems problems) {
        this.plan = plan;
        this.problems = problems;
        databases = plan.spec().databases().stream().map(DatabaseSpec::name).toList();
    }

    public static void check(Plan plan, Problems problems) {
        CrossReferences references = new CrossReferences(plan, problems);
        plan.spec().apps().forEach(references::checkApp);
        plan.spec().metrics().forEach(metric -> references.checkQueue(metric.queue(), metric.origin()));
        plan.timeline().forEach(references::checkStep);
        plan.spec().expect().forEach(references::checkExpectation);
        references.checkArrivals();
    }

    private void checkArrivals() {
        double arrivals = plan.arrivals();
        if (arrivals > MOST_ARRIVALS) {
            Origin busiest = plan.spec().traffic().stream()
                    .max(Comparator.comparingDouble(traffic -> traffic.load().arrivalsIn(plan.duration())))
                    .map(Traffic::origin)
                    .orElse(Origin.NONE);
            busiest.report(
                    problems,
                    String.format(
                            Locale.ROOT,
                            "%,.0f requests and messages would arrive in %s, above the limit of %,.0f. Lower the rate"
                                    + " or shorten `duration`",
                            arrivals,
                            Durations.format(plan.duration()),
                            MOST_ARRIVALS));
        }
    }

    private void checkApp(AppRule rule) {
        App app = App.decode(Field.root(rule.fields(), "", new Problems())); // its own mistakes have been reported
        checkQueue(app.consumes(), rule.origin());
        for (Call call : app.calls()) {
            if (call.target() instanceof Call.Pool pool) {
                checkName("database", pool.database(), databases, rule.origin());
            }
        }
        app.dependencies().stream()
                .filter(name -> !databases.contains(name) && !ServiceName.isValid(name))
                .forEach(name -> checkName("database", name, databases, rule.origin()));
    }

    private void checkStep(Step step) {
        if (step.at() > plan.duration()) {
            step.origin().report(problems, "comes at " + Durations.format(step.at()) + afterTheEnd());
        }
        if (step.action() instanceof Action.ChangeApp change) {
            checkApp(change.rule());
        } else if (step.action() instanceof Action.ChangeDatabase database) {
            checkName("database", database.change().name(), databases, step.origin());
        }
    }

    private void checkExpectation(Expectation expectation) {
        Expectation.Scope scope = expectation.scope();
        if (scope.from() >= plan.duration()) {
            expectation.origin().report(problems, "looks from " + Durations.format(scope.from()) + afterTheEnd());
        }
        if (!scope.traffic().isEmpty()) {
            List<String> names =
                    plan.spec().traffic().stream().map(Traffic::name).toList();
            checkName("traffic", scope.traffic(), names, expectation.origin());
        }
        checkQueue(scope.queue(), expectation.origin());
        if (!scope.database().isEmpty()) {
            checkName("database", scope.database(), databases, expectation.origin());
        }
    }

    private void checkQueue(String name, Origin origin) {
        if (!name.isEmpty()) {
            checkName(
                    "queue",
                    name,
                    plan.spec().queues().stream().map(QueueSpec::name).toList(),
                    origin);
        }
    }

    private String afterTheEnd() {
        return ", but the run ends at " + Durations.format(plan.duration()) + ". Lengthen `duration`";
    }

    private void checkName(String what, String name, List<String> known, Origin origin) {
        if (!known.contains(name)) {
            origin.report(
                    problems,
                    "there is no " + what + " \"" + name + "\". "
                            + (known.isEmpty() ? "Describe it in the scenario" : Suggestions.forName(name, known)));
        }
    }
}
