package dev.podsim.conformance;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** States in order of time, which is in seconds from t=0. */
record Timeline<T>(List<Point<T>> points) {
    /** Changes closer than this are one stage. That hides how controllers race, and keeps what a person could see. */
    private static final double BURST = 3.0;

    record Point<T>(double t, T state) {}

    <U> Timeline<U> map(Function<T, U> view) {
        return new Timeline<>(points.stream()
                .map(point -> new Point<>(point.t(), view.apply(point.state())))
                .toList());
    }

    Stream<T> states() {
        return points.stream().map(Point::state);
    }

    T last() {
        return points.get(points.size() - 1).state();
    }

    int min(ToIntFunction<T> measure) {
        return states().mapToInt(measure).min().orElseThrow();
    }

    int max(ToIntFunction<T> measure) {
        return states().mapToInt(measure).max().orElseThrow();
    }

    Timeline<T> after(double t) {
        return new Timeline<>(points.stream().filter(point -> point.t() > t).toList());
    }

    /** When it first held, if ever. */
    Optional<Double> when(Predicate<T> test) {
        return points.stream()
                .filter(point -> test.test(point.state()))
                .map(Point::t)
                .findFirst();
    }

    /** Without the points that change nothing, and with times to the tenth. */
    Timeline<T> changes() {
        List<Point<T>> changes = new ArrayList<>();
        for (Point<T> point : points) {
            if (changes.isEmpty()
                    || !Objects.equals(
                            point.state(), changes.get(changes.size() - 1).state())) {
                changes.add(new Point<>(tenths(point.t()), point.state()));
            }
        }
        return new Timeline<>(changes);
    }

    /** Each burst of changes as one, with the time of its first and the state after its last, as {@link #pairs}. */
    List<List<Object>> stages() {
        List<Point<T>> bursts = new ArrayList<>();
        double previous = Double.NEGATIVE_INFINITY;
        for (Point<T> change : changes().points()) {
            double began = change.t() - previous < BURST
                    ? bursts.remove(bursts.size() - 1).t()
                    : change.t();
            bursts.add(new Point<>(began, change.state()));
            previous = change.t();
        }
        return new Timeline<>(bursts).changes().pairs();
    }

    /** As cases write it: {@code [[time, state], ...]}. */
    List<List<Object>> pairs() {
        return points.stream()
                .map(point -> Arrays.<Object>asList(point.t(), point.state()))
                .toList();
    }

    /** From each time to the next. */
    static List<Double> gaps(List<Double> times) {
        return IntStream.range(1, times.size())
                .mapToObj(i -> tenths(times.get(i) - times.get(i - 1)))
                .toList();
    }

    /** When something happened to each of those to which it did, sorted. */
    static List<Double> times(List<Life> lives, Function<Life, Optional<Double>> moment) {
        return lives.stream()
                .map(moment)
                .flatMap(Optional::stream)
                .map(Timeline::tenths)
                .sorted()
                .toList();
    }

    static double tenths(double seconds) {
        return round(seconds, 1);
    }

    static double round(double seconds, int places) {
        return new BigDecimal(seconds).setScale(places, RoundingMode.HALF_EVEN).doubleValue();
    }
}
