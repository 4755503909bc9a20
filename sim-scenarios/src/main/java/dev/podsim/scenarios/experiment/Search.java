package dev.podsim.scenarios.experiment;

import dev.podsim.document.Value;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.LongStream;

/** Scans a range, since what holds at one value may fail further on, and then bisects towards the range's start. */
final class Search {
    /** No search tries more: a fine scan, and the bisection of 15 digits. */
    static final int MOST_TRIED = 100;

    private static final int COARSE = 8;
    private static final int FINE = 32;

    /** Up to here, bisecting would save next to nothing. */
    private static final int FEW = 12;

    private final Range range;
    private final Scale scale;
    private final Function<Axis, List<Outcome>> trial;
    private final TreeMap<Long, Outcome> tried = new TreeMap<>();

    Search(Range range, Function<Axis, List<Outcome>> trial) {
        this.range = range;
        this.scale = range.scale();
        this.trial = trial;
    }

    Tuning run() {
        scan(scale.last() <= FEW ? scale.last() : COARSE);
        if (nearest().isEmpty()) {
            scan(FINE);
        }
        while (nearest().isPresent()) {
            long holds = nearest().getAsLong();
            Long fails = tried.lowerKey(holds);
            if (fails == null || holds - fails == 1) {
                break;
            }
            attempt(LongStream.of(fails + (holds - fails) / 2));
        }
        long end = nearest().orElse(scale.last());
        return new Tuning(range, List.copyOf(tried.values()), tried.headMap(end).size() == end);
    }

    private void scan(long gaps) {
        attempt(LongStream.rangeClosed(0, gaps).map(gap -> scale.last() * gap / gaps));
    }

    private void attempt(LongStream indexes) {
        List<Long> fresh = indexes.distinct()
                .filter(index -> !tried.containsKey(index))
                .boxed()
                .toList();
        if (!fresh.isEmpty()) {
            List<Value> values = fresh.stream().map(scale::value).toList();
            List<Outcome> outcomes = trial.apply(new Axis(range.path(), values));
            for (int i = 0; i < fresh.size(); i++) {
                tried.put(fresh.get(i), outcomes.get(i));
            }
        }
    }

    private OptionalLong nearest() {
        return tried.entrySet().stream()
                .filter(each -> each.getValue().passed())
                .mapToLong(Map.Entry::getKey)
                .findFirst();
    }
}
