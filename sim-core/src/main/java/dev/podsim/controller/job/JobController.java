package dev.podsim.controller.job;

import dev.podsim.api.batch.Job;
import dev.podsim.api.core.Pod;
import dev.podsim.api.meta.ObjectKey;
import dev.podsim.api.meta.ObjectMeta;
import dev.podsim.apiserver.Observer;
import dev.podsim.apiserver.Store;
import dev.podsim.controller.ControllerContext;
import dev.podsim.controller.Next;
import dev.podsim.controller.Reconciler;
import dev.podsim.controller.support.Claims;
import dev.podsim.controller.support.Owners;
import dev.podsim.engine.Durations;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs each Job's pods until enough have succeeded, or too many have failed. */
public final class JobController implements Reconciler {
    /** Changes to pods wait this long for the next pass, which sees all of them at once. */
    static final long BATCH = Durations.SECOND;

    private final ControllerContext context;
    private final Store<Job> jobs;
    private final Claims<Job, Pod> claims;

    /** By the UID of each Job that has not finished. */
    private final Map<Long, Ledger> ledgers = new HashMap<>();

    public JobController(ControllerContext context) {
        this.context = context;
        jobs = context.store(Job.KIND);
        claims = new Claims<>(context, Job.KIND, job -> job.spec().selector(), Pod.KIND, Pod::isActive);
        jobs.observe(this::jobChanged);
        context.store(Pod.KIND).observe(this::podChanged);
    }

    private void jobChanged(@Nullable Job before, @Nullable Job after) {
        Job job = Observer.latest(before, after);
        if (after == null || job.isFinished()) {
            ledgers.remove(job.uid());
            context.enqueue(job.key()); // ends any wait for its deadline
        } else if (!job.spec().isManagedElsewhere()
                && (before == null || !before.spec().equals(job.spec()))) {
            ledgers.computeIfAbsent(job.uid(), unused -> new Ledger()).passBy(context.now());
            context.enqueue(job.key());
        }
    }

    /** {@link Claims} puts the Job on the work queue at once. Its ledger then holds the pass back. */
    private void podChanged(@Nullable Pod before, @Nullable Pod after) {
        if (ledgers.isEmpty()) {
            return;
        }
        Ledger from = before == null ? null : ledgers.get(Owners.controllerUid(before));
        Ledger to = after == null ? null : ledgers.get(Owners.controllerUid(after));
        if (before != null && from != null && from != to) {
            from.pods.remove(after == null ? deleted(before) : before, after == null);
            from.passBy(context.now() + BATCH);
        }
        if (after != null && to != null) {
            to.pods.put(after);
            to.passBy(context.now() + BATCH);
        }
    }

    /** Kubernetes' finalizer holds even a pod that is removed at once, and its back-off runs from that deletion. */
    private Pod deleted(Pod pod) {
        ObjectMeta metadata = pod.metadata();
        return pod.isTerminating()
                ? pod
                : pod.withMetadata(
                        metadata.withStamps(metadata.stamps().withDeletion(Durations.wholeSeconds(context.now()), 0)));
    }

    @Override
    public Next reconcile(ObjectKey key) {
        Job job = jobs.get(key);
        Ledger ledger = job == null ? null : ledgers.get(job.uid());
        if (job == null || ledger == null) {
            return Next.DONE;
        }
        List<Runnable> writes = claims.writesFor(job);
        if (writes.isEmpty() && ledger.takeTurn(context.now())) {
            writes = new Pass(context, job, ledger).run();
        }
        return writes.isEmpty() ? new Next.At(ledger.nextPass()) : new Next.Writes(writes.iterator());
    }
}
