package dev.podsim.junit;

import static dev.podsim.scenarios.text.Figures.count;

import dev.podsim.Result;
import dev.podsim.spec.Measure;

/** Assertions on how many of some requests failed. Each fails if there were no requests. */
public abstract class AbstractFailuresAssert<SELF extends AbstractFailuresAssert<SELF>>
        extends AbstractRunAssert<SELF> {
    AbstractFailuresAssert(Result result, Class<?> selfType) {
        super(result, selfType);
    }

    abstract long total();

    abstract long failed();

    /** Such as {@code requests to web}. */
    abstract String subject();

    /** Every request succeeded, after its client's retries. */
    public SELF hasNoFailedRequests() {
        return checkFailures(failed() == 0, "none").checkStepsFinished();
    }

    /** No more than so many requests failed. */
    public SELF hasAtMostFailedRequests(long most) {
        return checkFailures(failed() <= most, "at most " + count(most)).checkStepsFinished();
    }

    /** The share of requests that failed is under a bound: 0.01 is 1%. */
    public SELF hasErrorRateBelow(double share) {
        requireShare(share);
        return checkFailures((double) failed() / total() < share, "under " + Measure.percent(share))
                .checkStepsFinished();
    }

    final SELF checkFailures(boolean holds, String wanted) {
        checkSomeWereSent();
        return check(holds, failures() + ", wanted " + wanted, Explanation::causes);
    }

    final String failures() {
        return count(failed()) + " of " + count(total()) + " " + subject() + " failed ("
                + Measure.percent((double) failed() / total()) + ")";
    }

    final void checkSomeWereSent() {
        check(
                total() > 0,
                "There were no " + subject() + ", so this would prove nothing",
                text -> text.advice("Send some, as in traffic(toService(\"web\").perSecond(100))."));
    }
}
