package dev.podsim.conformance;

import dev.podsim.document.Mapping;
import dev.podsim.result.WatchEvent;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One object from its creation to its removal. A name that is used again starts a new life. */
final class Life {
    /** @param position in the whole trace */
    private record Version(Life life, int position, double t, boolean removal, Mapping object) {}

    private final List<Version> versions = new ArrayList<>();

    void add(int position, WatchEvent event) {
        boolean removal = event.type() == WatchEvent.Type.DELETED;
        versions.add(new Version(this, position, Trace.seconds(event), removal, event.object()));
    }

    /** The objects that exist after each change to any of them, from what is there at t=0. */
    static Timeline<List<Mapping>> history(List<Life> lives) {
        List<Timeline.Point<List<Mapping>>> states = new ArrayList<>(List.of(new Timeline.Point<>(0, List.of())));
        Map<Life, Mapping> existing = new LinkedHashMap<>();
        List<Version> merged = lives.stream()
                .flatMap(life -> life.versions.stream())
                .sorted(Comparator.comparingInt(Version::position))
                .toList();
        for (Version version : merged) {
            existing.compute(version.life(), (life, before) -> version.removal() ? null : version.object());
            if (version.t() == 0) {
                states.clear();
            }
            states.add(new Timeline.Point<>(version.t(), List.copyOf(existing.values())));
        }
        return new Timeline<>(states);
    }

    /** Its states while it exists. */
    Timeline<Mapping> timeline() {
        return new Timeline<>(versions.stream()
                .filter(version -> !version.removal())
                .map(version -> new Timeline.Point<>(version.t(), version.object()))
                .toList());
    }

    Mapping first() {
        return versions.get(0).object();
    }

    Mapping last() {
        return versions.get(versions.size() - 1).object();
    }

    String name() {
        return Fields.name(first());
    }

    String namespace() {
        String namespace = first().mapping("metadata").text("namespace");
        return namespace.isEmpty() ? "default" : namespace;
    }

    /** How facts name it: {@code deployment/web}, or {@code deployment/shop/web} outside the default namespace. */
    String subject(String kind) {
        return subject(kind, name());
    }

    String subject(String kind, String name) {
        return kind + "/" + (namespace().equals("default") ? "" : namespace() + "/") + name;
    }

    /** Always present; optional so that it goes with the other moments. */
    Optional<Double> created() {
        return Optional.of(versions.get(0).t());
    }

    /** When its deletion was asked for. */
    Optional<Double> deleted() {
        return timeline().when(Fields::isTerminating).or(this::removed);
    }

    Optional<Double> removed() {
        return Optional.of(versions.get(versions.size() - 1))
                .filter(Version::removal)
                .map(Version::t);
    }
}
