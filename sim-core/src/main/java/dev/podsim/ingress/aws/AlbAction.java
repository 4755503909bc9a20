package dev.podsim.ingress.aws;

import dev.podsim.result.Cause;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an ALB does with the requests that match a rule. */
sealed interface AlbAction {
    /** It answers itself. {@code reason} is a clause, and matters only for an error. */
    record Answer(int status, Cause cause, String reason) implements AlbAction {}

    /** It divides them among target groups, whether those have targets or not. */
    record Weighted(List<Share> shares) implements AlbAction {}

    /**
     * A target group and its weight.
     *
     * @param binding null for a group that was made outside the cluster
     * @param outside the ARN or the name of such a group
     */
    record Share(@Nullable Binding binding, String outside, int weight) {}
}
