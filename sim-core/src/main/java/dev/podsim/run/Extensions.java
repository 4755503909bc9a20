package dev.podsim.run;

import dev.podsim.api.core.Weighted;
import dev.podsim.controller.AutoscalingPolicy;
import dev.podsim.controller.ControllerContext;
import dev.podsim.controller.Reconciler;
import dev.podsim.scheduler.FilterPlugin;
import dev.podsim.scheduler.Profile;
import dev.podsim.scheduler.ScorePlugin;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The users' code in a scenario. It is held as factories, so that each run has instances of its own. */
public record Extensions(
        List<Named<Function<ControllerContext, Reconciler>>> controllers,
        List<Named<Supplier<FilterPlugin>>> filters,
        List<Weighted<Named<Supplier<ScorePlugin>>>> scores,
        @Nullable Named<Supplier<AutoscalingPolicy>> policy) {
    public static final Extensions NONE = new Extensions(List.of(), List.of(), List.of(), null);

    /** A factory, and what messages call its product. */
    public record Named<F>(String name, F factory) {}

    public Extensions withController(String name, Function<ControllerContext, Reconciler> factory) {
        return new Extensions(plus(controllers, new Named<>(name, factory)), filters, scores, policy);
    }

    public Extensions withFilter(String name, Supplier<FilterPlugin> factory) {
        return new Extensions(controllers, plus(filters, new Named<>(name, factory)), scores, policy);
    }

    public Extensions withScore(String name, int weight, Supplier<ScorePlugin> factory) {
        return new Extensions(
                controllers, filters, plus(scores, new Weighted<>(weight, new Named<>(name, factory))), policy);
    }

    public Extensions withPolicy(String name, Supplier<AutoscalingPolicy> factory) {
        return new Extensions(controllers, filters, scores, new Named<>(name, factory));
    }

    Profile newProfile(Guard guard) {
        Profile profile = Profile.standard();
        for (Named<Supplier<FilterPlugin>> filter : filters) {
            profile = profile.withFilter(guard.filter(filter));
        }
        for (Weighted<Named<Supplier<ScorePlugin>>> score : scores) {
            profile = profile.withScore(score.weight(), guard.score(score.term()));
        }
        return profile;
    }

    AutoscalingPolicy newPolicy(Guard guard) {
        return policy == null ? AutoscalingPolicy.STANDARD : guard.policy(policy);
    }

    private static <T> List<T> plus(List<T> items, T item) {
        return Stream.concat(items.stream(), Stream.of(item)).toList();
    }
}
