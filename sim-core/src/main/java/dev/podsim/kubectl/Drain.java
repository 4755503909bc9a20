package dev.podsim.kubectl;

import dev.podsim.api.meta.Selector;
import dev.podsim.engine.Durations;
import java.util.Set;
import java.util.stream.Stream;

/**
 * {@code drain}.
 *
 * @param pods {@code --pod-selector}
 * @param gracePeriodSeconds negative for each pod's own
 * @param timeout for each node, in nanoseconds; 0 for none
 */
public record Drain(Selection nodes, Selector pods, Set<Option> options, int gracePeriodSeconds, long timeout)
        implements Command {
    /** The flags without a value. Its {@code toString} is the flag. */
    public enum Option {
        IGNORE_DAEMONSETS,
        DELETE_EMPTYDIR_DATA,
        FORCE,
        DISABLE_EVICTION;

        @Override
        public String toString() {
            return "--" + Line.text(this).replace('_', '-');
        }
    }

    public Drain {
        options = Set.copyOf(options);
        gracePeriodSeconds = Math.max(-1, gracePeriodSeconds);
        Line.require(timeout >= 0, "--timeout cannot be negative. Leave it out to wait without end");
    }

    boolean has(Option option) {
        return options.contains(option);
    }

    @Override
    public String toString() {
        Line line = Line.of("drain").words(nodes.words());
        Stream.of(Option.values()).forEach(option -> line.flag(option.toString(), has(option)));
        return line.option("--pod-selector", pods.isEmpty() ? null : pods)
                .option("--grace-period", gracePeriodSeconds < 0 ? null : gracePeriodSeconds)
                .option("--timeout", timeout == 0 ? null : Durations.format(timeout))
                .toString()
                .replaceFirst("(?<=^drain )node[ /]", "");
    }
}
