package dev.podsim.conformance;

import static dev.podsim.conformance.Timeline.times;

import dev.podsim.document.Mapping;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** {@code job/batch}, for a Job that has no owner, and {@code cronjob/report}. */
final class JobFacts {
    private JobFacts() {}

    static void extract(Trace trace, Facts facts) {
        for (Life job : trace.all("Job")) {
            if (Fields.owner(job.first()).equals("none")) {
                job(job, trace.owned("Pod", job), facts.about(job.subject("job")));
            }
        }
        for (Life cronJob : trace.all("CronJob")) {
            cronJob(trace.owned("Job", cronJob), facts.about(cronJob.subject("cronjob")));
        }
    }

    private static void job(Life job, List<Life> pods, Facts.Subject subject) {
        subject.has("podCreated", times(pods, Life::created));
        subject.has(
                "podGaps",
                Timeline.gaps(
                        pods.stream().map(pod -> pod.created().orElseThrow()).toList()));
        Map<String, Double> indexes = new TreeMap<>();
        for (Life pod : pods) {
            String index = Fields.annotation(pod.first(), "batch.kubernetes.io/job-completion-index");
            if (!index.isEmpty()) {
                indexes.putIfAbsent(index, Timeline.tenths(pod.created().orElseThrow()));
            }
        }
        subject.has("indexCreated", indexes);
        subject.has("outcome", outcome(job.last()).orElse(null));
        subject.has("finished", times(List.of(job), JobFacts::finished));
        subject.has("removed", times(List.of(job), Life::removed));
        subject.has("statusAtEnd", Fields.counts(job.last(), "active", "succeeded", "failed"));
        subject.has("completedIndexes", job.last().mapping("status").text("completedIndexes"));
    }

    private static void cronJob(List<Life> jobs, Facts.Subject subject) {
        subject.has("jobCreated", times(jobs, Life::created));
        subject.has("jobFinished", times(jobs, JobFacts::finished));
        subject.has("jobRemoved", times(jobs, Life::removed));
        subject.has(
                "minutesAfterFirst",
                jobs.stream()
                        .map(job -> minuteDue(job) - minuteDue(jobs.get(0)))
                        .toList());
    }

    /** A Job's name ends in it, which tells a late run from a punctual one. */
    private static long minuteDue(Life job) {
        return Long.parseLong(job.name().substring(job.name().lastIndexOf('-') + 1));
    }

    private static Optional<Double> finished(Life job) {
        return job.timeline().when(state -> outcome(state).isPresent());
    }

    /** The final condition and its reason: {@code Failed BackoffLimitExceeded}. */
    private static Optional<String> outcome(Mapping job) {
        return Stream.of("Complete", "Failed")
                .filter(type -> Fields.isTrue(job, type))
                .map(type -> Fields.verdict(job, type).replace("True", type))
                .findFirst();
    }
}
