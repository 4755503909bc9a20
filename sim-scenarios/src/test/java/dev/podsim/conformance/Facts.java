package dev.podsim.conformance;

import dev.podsim.result.WatchEvent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A trace, reduced to what does not depend on random names, UIDs or races. A fact is named {@code subject.aspect}, such
 * as {@code deployment/web.maxReplicas}. Times are fractions, in seconds; counts are whole numbers.
 */
final class Facts {
    /** Takes the aspects of one subject. */
    interface Subject {
        void has(String aspect, @Nullable Object value);
    }

    private final Map<String, Object> found = new LinkedHashMap<>();

    private Facts() {}

    static Map<String, Object> of(List<WatchEvent> events) {
        Trace trace = new Trace(events);
        Facts facts = new Facts();
        PodFacts.extract(trace, facts);
        WorkloadFacts.extract(trace, facts);
        JobFacts.extract(trace, facts);
        ClusterFacts.extract(trace, facts);
        KubeletFacts.extract(trace, facts);
        return facts.found;
    }

    Subject about(String subject) {
        return (aspect, value) -> put(subject + "." + aspect, value);
    }

    void put(String name, @Nullable Object value) {
        found.put(name, value);
    }
}
