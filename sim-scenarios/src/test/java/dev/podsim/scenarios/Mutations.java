package dev.podsim.scenarios;

import dev.podsim.document.Mapping;
import dev.podsim.document.Scalar;
import dev.podsim.document.Sequence;
import dev.podsim.document.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Damages documents as a hurried editor would: a value is dropped, repeated, swapped, retyped or made extreme. */
final class Mutations {
    private static final Pattern DIGITS = Pattern.compile("\\d+");
    private static final List<Long> NUMBERS = List.of(0L, 0L, 1L, -1L, 2L, 100L, 2_147_483_647L, Long.MAX_VALUE);
    private static final List<String> DURATIONS = List.of(
            "0s", "1ns", "1ms", "1h", "18000d", "never", "exponential(18000d)", "lognormal(median=1ns p99=18000d)");
    private static final List<String> QUANTITIES = List.of("0", "1n", "1", "1Mi", "7Ei", "9e18", "Gi");
    private static final List<Value> OTHER_TYPES = Stream.<Object>of(
                    "", " ", "*", "100%", true, new BigDecimal("0.5"), List.of(), List.of(List.of()), Mapping.EMPTY)
            .map(Value::of)
            .toList();

    /** A value, and how to make the whole with another in its place, or without it. */
    private record Place(String key, Value value, UnaryOperator<Value> with, UnaryOperator<Value> repeated) {}

    private static final Value GONE = Value.of(null);

    private final Random random;
    private final List<Place> donors;

    /** Swapped values come from under the same key in {@code others}. */
    Mutations(Sequence others, Random random) {
        this.random = random;
        donors = places(others);
    }

    Sequence mutate(Sequence documents) {
        List<Place> places = places(documents);
        Place place = any(places);
        return (Sequence)
                switch (random.nextInt(12)) {
                    case 0, 1 -> place.with.apply(GONE);
                    case 2 -> place.repeated.apply(place.value);
                    case 3 -> place.with.apply(any(places).value);
                    case 4 -> place.with.apply(any(OTHER_TYPES));
                    case 5, 6 -> place.with.apply(grafted(place));
                    default -> {
                        Place figure = anyWithDigits(places, place);
                        yield figure.with.apply(extreme(figure.value));
                    }
                };
    }

    private Place anyWithDigits(List<Place> places, Place otherwise) {
        List<Place> figures = places.stream()
                .filter(place -> place.value instanceof Scalar && !place.key.equals("apiVersion"))
                .filter(place -> DIGITS.matcher(place.value.toString()).find())
                .toList();
        return figures.isEmpty() ? otherwise : any(figures);
    }

    private Value grafted(Place place) {
        List<Place> alike =
                donors.stream().filter(donor -> donor.key.equals(place.key)).toList();
        Value other = alike.isEmpty() ? GONE : any(alike).value;
        return other instanceof Mapping theirs && place.value instanceof Mapping own ? theirs.mergedWith(own) : other;
    }

    private Value extreme(Value value) {
        String text = value.toString();
        if (value instanceof Scalar scalar && scalar.value() instanceof Long) {
            return Value.of(any(NUMBERS));
        }
        if (text.matches("[\\d.]+(s|ms|us|m|h)|\\w+\\(.*") && random.nextInt(4) > 0) {
            return Value.of(any(DURATIONS));
        }
        return text.matches("[\\d.]+(m|[KMG]i)")
                ? Value.of(any(QUANTITIES))
                : Value.of(
                        DIGITS.matcher(text).replaceAll(digits -> any(NUMBERS).toString()));
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static List<Place> places(Value root) {
        List<Place> places = new ArrayList<>();
        collect(new Place("", root, value -> value, value -> value), places);
        return places;
    }

    private static void collect(Place holder, List<Place> places) {
        List<Place> inner = new ArrayList<>();
        if (holder.value instanceof Mapping mapping) {
            mapping.entries().forEach((key, value) -> {
                UnaryOperator<Value> with = other ->
                        holder.with.apply(other.equals(GONE) ? mapping.without(key) : mapping.with(key, other));
                inner.add(new Place(key, value, with, other -> holder.repeated.apply(holder.value)));
            });
        } else if (holder.value instanceof Sequence list) {
            for (Value item : list.items()) {
                UnaryOperator<Value> with = other -> holder.with.apply(Value.of(list.items().stream()
                        .map(each -> each.equals(item) ? other : each)
                        .filter(each -> !each.equals(GONE))
                        .toList()));
                inner.add(new Place(holder.key + "[]", item, with, other -> holder.with.apply(list.plus(other))));
            }
        }
        places.addAll(inner);
        inner.forEach(place -> collect(place, places));
    }
}
