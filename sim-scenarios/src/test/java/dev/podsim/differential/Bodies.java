package dev.podsim.differential;

import dev.podsim.document.Mapping;
import dev.podsim.document.Scalar;
import dev.podsim.document.Sequence;
import dev.podsim.document.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Draws the bodies of requests: objects and patches, of which about one in five is meant to be refused. */
final class Bodies {
    private static final List<Value> ODD_VALUES = List.of(
            Scalar.NULL, Value.of(""), Value.of("odd"), Value.of(0), Value.of(false), Mapping.EMPTY, Sequence.EMPTY);

    private final Random random;

    Bodies(Random random) {
        this.random = random;
    }

    boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }

    <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** An object with up to three fragments laid over it, and now and then a slip. */
    Mapping varied(Subject subject, Mapping object) {
        Mapping varied = object;
        for (int i = random.nextInt(4); i > 0; i--) {
            varied = overlaid(varied, fragment(subject));
        }
        varied = chance(90) ? varied.withoutNulls() : varied;
        return chance(10) ? slipped(varied) : varied;
    }

    Mapping mergePatch(Subject subject) {
        Mapping patch = chance(30) ? overlaid(fragment(subject), fragment(subject)) : fragment(subject);
        return chance(8) ? slipped(patch) : patch;
    }

    Mapping strategicPatch(Subject subject) {
        return chance(25) ? oneOf(oneOf(subject.fragments("strategic"))) : mergePatch(subject);
    }

    /** Operations on a place of the object, or that set what a fragment does. */
    Value jsonPatch(Mapping object, Mapping fragment) {
        List<String> pointers = places(object).stream().map(Place::pointer).toList();
        List<Mapping> operations = new ArrayList<>();
        for (int i = 1 + random.nextInt(2); i > 0; i--) {
            Place own = oneOf(places(object));
            Place other = oneOf(places(fragment.isEmpty() ? object : fragment).stream()
                    .filter(place -> place.parent().isEmpty() || pointers.contains(place.parent()) || chance(10))
                    .toList());
            // A resourceVersion is only tested: in another place, it would not be masked.
            operations.add(
                    switch (own.pointer.endsWith("resourceVersion") ? 2 : random.nextInt(12)) {
                        case 0, 1 -> Mapping.of("op", "remove", "path", own.pointer);
                        case 2 -> Mapping.of("op", "test", "path", own.pointer, "value", chance(70) ? own.value : 1);
                        case 3 ->
                            Mapping.of(
                                    "op", oneOf(List.of("copy", "move")), "from", own.pointer, "path", other.pointer);
                        case 4 -> Mapping.of("op", "replace", "path", own.pointer, "value", oneOf(ODD_VALUES));
                        case 5, 6 -> Mapping.of("op", "replace", "path", other.pointer, "value", other.value);
                        case 7 -> Mapping.of("op", "add", "path", "/metadata/finalizers/-", "value", "example.com/c");
                        default -> Mapping.of("op", "add", "path", other.pointer, "value", other.value);
                    });
        }
        return Value.of(operations);
    }

    Mapping fragment(Subject subject) {
        return oneOf(oneOf(subject.fragments(chance(12) ? "invalid" : "valid")));
    }

    /** Maps merge, and so do the items of one name in two lists. */
    static Mapping overlaid(Mapping below, Mapping above) {
        Mapping result = below;
        for (Map.Entry<String, Value> entry : above.entries().entrySet()) {
            String key = entry.getKey();
            Value value = entry.getValue();
            if (value instanceof Mapping mapping && !mapping.isEmpty()) {
                value = overlaid(below.mapping(key), mapping);
            } else if (value instanceof Sequence items) {
                value = items.editEach(item -> below.sequence(key).mappings().stream()
                        .filter(old -> item.has("name") && old.text("name").equals(item.text("name")))
                        .findFirst()
                        .map(old -> overlaid(old, item))
                        .orElse(item));
            }
            result = result.with(key, value);
        }
        return result;
    }

    /** With a mistake that no fragment foresees, somewhere: an unknown field, a missing one, or an odd value. */
    private Mapping slipped(Mapping mapping) {
        List<String> keys = new ArrayList<>(mapping.entries().keySet());
        keys.removeAll(List.of("managedFields", "generateName"));
        if (keys.isEmpty() || chance(12)) {
            return mapping.with("unheardOf", "x");
        }
        String key = oneOf(keys);
        if (mapping.get(key) instanceof Mapping inner && chance(85)) {
            return mapping.with(key, slipped(inner));
        }
        if (!mapping.sequence(key).mappings().isEmpty() && chance(85)) {
            Mapping chosen = oneOf(mapping.sequence(key).mappings());
            return mapping.editEach(key, item -> item.equals(chosen) ? slipped(item) : item);
        }
        return chance(35) ? mapping.without(key) : mapping.with(key, oneOf(ODD_VALUES));
    }

    private record Place(String pointer, Value value) {
        String parent() {
            return pointer.substring(0, pointer.lastIndexOf('/'));
        }
    }

    private static List<Place> places(Mapping document) {
        List<Place> places = new ArrayList<>();
        collect(document.editIfPresent("metadata", metadata -> metadata.without("managedFields")), "", places);
        return places.subList(1, places.size());
    }

    private static void collect(Value value, String pointer, List<Place> places) {
        places.add(new Place(pointer, value));
        if (value instanceof Mapping mapping) {
            mapping.entries().forEach((key, inner) -> collect(inner, pointer + "/" + key.replace("/", "~1"), places));
        } else if (value instanceof Sequence sequence) {
            for (int i = 0; i < sequence.items().size(); i++) {
                collect(sequence.items().get(i), pointer + "/" + i, places);
            }
        }
    }
}
