package dev.podsim.conformance;

import dev.podsim.document.Mapping;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** {@code deployment/web}, {@code statefulset/db}, {@code daemonset/agent} and {@code claims}. */
final class WorkloadFacts {
    /** Which of these a Deployment shows in mid-rollout is a race between its own writes. */
    private static final List<String> UNDER_WAY =
            List.of("True NewReplicaSetCreated", "True FoundNewReplicaSet", "True ReplicaSetUpdated");

    private WorkloadFacts() {}

    static void extract(Trace trace, Facts facts) {
        for (Life deployment : trace.all("Deployment")) {
            Facts.Subject subject = facts.about(deployment.subject("deployment"));
            replicaSets(trace.owned("ReplicaSet", deployment), subject);
            deployment(deployment, subject);
        }
        for (Life set : trace.all("StatefulSet")) {
            statefulSet(set, trace.owned("Pod", set), facts.about(set.subject("statefulset")));
        }
        for (Life set : trace.all("DaemonSet")) {
            Map<String, Object> status = Fields.counts(
                    set.last(),
                    "desiredNumberScheduled",
                    "currentNumberScheduled",
                    "updatedNumberScheduled",
                    "numberReady",
                    "numberMisscheduled");
            facts.about(set.subject("daemonset")).has("statusAtEnd", status);
        }
        List<Life> claims = trace.all("PersistentVolumeClaim");
        facts.put("claims.created", claims.stream().map(Life::name).sorted().toList());
        facts.put(
                "claims.atEnd",
                claims.stream()
                        .filter(claim -> claim.removed().isEmpty())
                        .map(Life::name)
                        .sorted()
                        .toList());
    }

    private static void replicaSets(List<Life> sets, Facts.Subject subject) {
        // They go by the order of their creation, because a rollback changes a revision's number.
        List<String> names = sets.stream().map(Life::name).toList();
        Function<Mapping, String> label = set -> "rs" + (names.lastIndexOf(Fields.name(set)) + 1);
        Timeline<List<Mapping>> history = Life.history(sets);
        Timeline<Map<String, Integer>> sizes = history.map(existing -> existing.stream()
                .filter(set -> Fields.replicas(set) > 0)
                .collect(Collectors.toMap(label, Fields::replicas)));
        subject.has("steps", sizes.stages());
        subject.has("moves", sizes.changes().states().toList());
        subject.has(
                "maxReplicas",
                history.max(
                        existing -> existing.stream().mapToInt(Fields::replicas).sum()));
        Map<String, String> revisions = new TreeMap<>();
        for (Mapping set : history.last()) {
            revisions.put(
                    label.apply(set), Fields.nullIfEmpty(Fields.annotation(set, "deployment.kubernetes.io/revision")));
        }
        subject.has("revisionsAtEnd", revisions);
    }

    private static void deployment(Life deployment, Facts.Subject subject) {
        Timeline<Mapping> timeline = deployment.timeline();
        subject.has("minAvailable", timeline.min(state -> Fields.number(state.mapping("status"), "availableReplicas")));
        subject.has(
                "statusAtEnd",
                Fields.counts(
                        deployment.last(),
                        "replicas",
                        "updatedReplicas",
                        "readyReplicas",
                        "availableReplicas",
                        "unavailableReplicas"));
        subject.has(
                "available",
                timeline.map(state -> Fields.verdict(state, "Available")).stages());
        subject.has("progressing", timeline.map(WorkloadFacts::progress).stages());
        subject.has("conditionsAtEnd", Fields.verdicts(deployment.last(), "Available", "Progressing"));
    }

    private static @Nullable String progress(Mapping deployment) {
        String verdict = Fields.verdict(deployment, "Progressing");
        return verdict != null && UNDER_WAY.contains(verdict) ? "True (under way)" : verdict;
    }

    private static void statefulSet(Life set, List<Life> pods, Facts.Subject subject) {
        Map<String, List<List<Object>>> stories = new TreeMap<>();
        for (Life pod : pods) {
            List<List<Object>> story = stories.computeIfAbsent(pod.name(), name -> new ArrayList<>());
            BiConsumer<String, Optional<Double>> tell =
                    (what, moment) -> moment.ifPresent(t -> story.add(List.of(Timeline.tenths(t), what)));
            Optional<Double> ready = pod.timeline().when(Fields::isReady);
            boolean readyBeforeTheRun = ready.equals(Optional.of(0.0));
            if (!readyBeforeTheRun) {
                tell.accept("created " + Fields.image(pod.first()), pod.created());
                tell.accept("ready", ready);
            }
            tell.accept("deleted", pod.deleted());
            tell.accept("removed", pod.removed());
        }
        subject.has("pods", stories);
        subject.has(
                "imagesAtEnd",
                Life.history(pods).last().stream().collect(Collectors.toMap(Fields::name, Fields::image)));
        Map<String, Object> counts =
                Fields.counts(set.last(), "replicas", "readyReplicas", "currentReplicas", "updatedReplicas");
        Mapping status = set.last().mapping("status");
        counts.put("oneRevision", status.text("currentRevision").equals(status.text("updateRevision")));
        subject.has("statusAtEnd", counts);
    }
}
