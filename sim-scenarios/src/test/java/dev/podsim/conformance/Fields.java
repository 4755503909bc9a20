package dev.podsim.conformance;

import dev.podsim.document.Mapping;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads Kubernetes' JSON. What is absent reads as empty, 0 or false. */
final class Fields {
    private Fields() {}

    static String name(Mapping object) {
        return object.mapping("metadata").text("name");
    }

    static String label(Mapping object, String key) {
        return object.mapping("metadata", "labels").text(key);
    }

    static String annotation(Mapping object, String key) {
        return object.mapping("metadata", "annotations").text(key);
    }

    static int number(Mapping holder, String key) {
        return holder.text(key).isEmpty() ? 0 : Integer.parseInt(holder.text(key));
    }

    static boolean flag(Mapping holder, String key) {
        return holder.text(key).equals("true");
    }

    static int replicas(Mapping workload) {
        return number(workload.mapping("spec"), "replicas");
    }

    /** Some numbers of its status, by name. */
    static Map<String, Object> counts(Mapping object, String... names) {
        Map<String, Object> counts = new LinkedHashMap<>();
        for (String name : names) {
            counts.put(name, number(object.mapping("status"), name));
        }
        return counts;
    }

    static Mapping condition(Mapping object, String type) {
        return object.mapping("status").sequence("conditions").mappings().stream()
                .filter(condition -> condition.text("type").equals(type))
                .findFirst()
                .orElse(Mapping.EMPTY);
    }

    static boolean isTrue(Mapping object, String type) {
        return condition(object, type).text("status").equals("True");
    }

    /** A condition's status and reason: {@code True NewReplicaSetAvailable}. */
    static @Nullable String verdict(Mapping object, String type) {
        Mapping found = condition(object, type);
        return found.isEmpty() ? null : (found.text("status") + " " + found.text("reason")).strip();
    }

    static Map<String, String> verdicts(Mapping object, String... types) {
        Map<String, String> verdicts = new LinkedHashMap<>();
        for (String type : types) {
            verdicts.put(type, verdict(object, type));
        }
        return verdicts;
    }

    /** Its controller, as {@code Kind/name}, or {@code none}. */
    static String owner(Mapping object) {
        return object.mapping("metadata").sequence("ownerReferences").mappings().stream()
                .filter(reference -> flag(reference, "controller"))
                .map(reference -> reference.text("kind") + "/" + reference.text("name"))
                .findFirst()
                .orElse("none");
    }

    static boolean isTerminating(Mapping object) {
        return !object.mapping("metadata").text("deletionTimestamp").isEmpty();
    }

    static boolean isReady(Mapping pod) {
        return isTrue(pod, "Ready");
    }

    /** Empty until it is bound. */
    static String nodeName(Mapping pod) {
        return pod.mapping("spec").text("nodeName");
    }

    static String image(Mapping pod) {
        return pod.mapping("spec").sequence("containers").mappings().get(0).text("image");
    }

    static @Nullable String nullIfEmpty(String text) {
        return text.isEmpty() ? null : text;
    }
}
