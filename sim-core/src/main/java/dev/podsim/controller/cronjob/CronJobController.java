package dev.podsim.controller.cronjob;

import dev.podsim.api.batch.CronJob;
import dev.podsim.api.batch.CronJobSpec;
import dev.podsim.api.batch.Job;
import dev.podsim.api.batch.JobSpec;
import dev.podsim.api.meta.ObjectKey;
import dev.podsim.apiserver.Store;
import dev.podsim.controller.ControllerContext;
import dev.podsim.controller.Next;
import dev.podsim.controller.Reconciler;
import dev.podsim.controller.support.Owners;
import dev.podsim.engine.Calendar;
import dev.podsim.engine.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Starts each CronJob's latest due run, and sleeps until the next. Before t=0 there is no calendar, and it waits. */
public final class CronJobController implements Reconciler {
    private static final long LATENESS = 100 * Durations.MILLISECOND;
    private static final int MANY_MISSED = 100;

    private final ControllerContext context;
    private final Calendar calendar;
    private final Store<CronJob> cronJobs;
    private final Store<Job> jobs;

    public CronJobController(ControllerContext context) {
        this.context = context;
        calendar = context.calendar();
        cronJobs = context.store(CronJob.KIND);
        jobs = context.store(Job.KIND);
        cronJobs.observe((before, after) -> {
            if (after != null && (before == null || !before.spec().equals(after.spec()))) {
                context.enqueue(after.key());
            }
        });
        jobs.observe(this::jobChanged);
        calendar.whenBegun(() -> cronJobs.list().forEach(cronJob -> context.enqueue(cronJob.key())));
    }

    private void jobChanged(@Nullable Job before, @Nullable Job after) {
        CronJob owner = Owners.controller(before == null ? Objects.requireNonNull(after) : before, cronJobs);
        if (owner != null && (before == null || after == null || before.isFinished() != after.isFinished())) {
            context.enqueue(owner.key());
        }
    }

    @Override
    public Next reconcile(ObjectKey key) {
        CronJob cronJob = cronJobs.get(key);
        if (cronJob == null || !calendar.hasBegun()) {
            return Next.DONE;
        }
        Runs runs = new Runs(context, cronJob);
        runs.noteFinished();
        runs.trimHistory();
        try {
            return cronJob.isTerminating() || cronJob.spec().suspend() ? Next.DONE : schedule(cronJob, runs);
        } finally {
            context.client().updateStatus(cronJob.withStatus(runs.status()));
        }
    }

    private Next schedule(CronJob cronJob, Runs runs) {
        CronJobSpec spec = cronJob.spec();
        long last = cronJob.status().lastScheduleTime();
        Instant since = calendar.instant(
                last == Durations.NEVER ? Math.max(cronJob.metadata().creationTimestamp(), calendar.zero()) : last);
        Instant now = calendar.instant(context.now());
        Instant deadline = now.minusSeconds(spec.startingDeadlineSeconds());
        Instant from = spec.startingDeadlineSeconds() != JobSpec.UNSET && deadline.isAfter(since) ? deadline : since;
        Instant due = spec.schedule().latest(from, now, spec.timeZone());
        if (due != null) {
            if (hasMissedMany(spec, from, now)) {
                context.events()
                        .warning(
                                cronJob,
                                "TooManyMissedTimes",
                                "too many missed start times. Set or decrease .spec.startingDeadlineSeconds or check"
                                        + " clock skew");
            }
            runs.start(due);
        }
        Instant latest = spec.schedule().latest(since, now, spec.timeZone());
        Instant next = spec.schedule().next(latest == null ? since : latest, spec.timeZone());
        return next == null ? Next.DONE : new Next.At(calendar.time(next) + LATENESS);
    }

    /** Kubernetes does not count them, but reckons from the gap between the first two. */
    private static boolean hasMissedMany(CronJobSpec spec, Instant from, Instant now) {
        Instant first = spec.schedule().next(from, spec.timeZone());
        Instant second = first == null ? null : spec.schedule().next(first, spec.timeZone());
        return second != null && Duration.between(first, now).dividedBy(Duration.between(first, second)) >= MANY_MISSED;
    }
}
