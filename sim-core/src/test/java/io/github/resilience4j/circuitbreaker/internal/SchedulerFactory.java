package io.github.resilience4j.circuitbreaker.internal;

import java.util.concurrent.ScheduledExecutorService;

/**
 * Takes the place of Resilience4j's class of this name, which has a private constructor and a thread on the wall clock.
 * It lets a test put the real breaker's timed transitions on a clock of its own.
 */
public final class SchedulerFactory {
    private final ScheduledExecutorService scheduler;

    public SchedulerFactory(ScheduledExecutorService scheduler) {
        this.scheduler = scheduler;
    }

    public ScheduledExecutorService getScheduler() {
        return scheduler;
    }
}
