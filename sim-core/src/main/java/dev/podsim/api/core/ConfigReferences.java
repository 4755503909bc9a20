package dev.podsim.api.core;

import dev.podsim.document.Mapping;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds the ConfigMaps and Secrets that a pod needs before its containers can start. */
public final class ConfigReferences {
    private static final String CONFIG_MAP = "ConfigMap";
    private static final String SECRET = "Secret";

    /**
     * One use of a ConfigMap or a Secret in the pod's namespace.
     *
     * @param kind {@code ConfigMap} or {@code Secret}
     * @param key empty if all keys are used
     * @param container empty for a volume
     */
    public record Reference(String kind, String name, String key, boolean optional, String container) {}

    private final Set<Reference> found = new LinkedHashSet<>();

    private ConfigReferences() {}

    /** Those of the volumes, then those of each container's {@code envFrom} and {@code env}, without repeats. */
    public static List<Reference> of(PodSpec spec) {
        ConfigReferences references = new ConfigReferences();
        Mapping document = spec.document();
        document.sequence("volumes").mappings().forEach(references::addVolume);
        document.sequence("initContainers").mappings().forEach(references::addContainer);
        document.sequence("containers").mappings().forEach(references::addContainer);
        return List.copyOf(references.found);
    }

    private void addVolume(Mapping volume) {
        add(CONFIG_MAP, volume.mapping("configMap"), "name", "");
        add(SECRET, volume.mapping("secret"), "secretName", "");
        for (Mapping source : volume.mapping("projected").sequence("sources").mappings()) {
            add(CONFIG_MAP, source.mapping("configMap"), "name", "");
            add(SECRET, source.mapping("secret"), "name", "");
        }
    }

    private void addContainer(Mapping container) {
        String name = container.text("name");
        for (Mapping source : container.sequence("envFrom").mappings()) {
            add(CONFIG_MAP, source.mapping("configMapRef"), "name", name);
            add(SECRET, source.mapping("secretRef"), "name", name);
        }
        for (Mapping variable : container.sequence("env").mappings()) {
            add(CONFIG_MAP, variable.mapping("valueFrom", "configMapKeyRef"), "name", name);
            add(SECRET, variable.mapping("valueFrom", "secretKeyRef"), "name", name);
        }
    }

    private void add(String kind, Mapping source, String nameField, String container) {
        String name = source.text(nameField);
        if (name.isEmpty()) {
            return;
        }
        boolean optional = source.text("optional").equals("true");
        List<Mapping> items = source.sequence("items").mappings();
        for (Mapping keyed : items.isEmpty() ? List.of(source) : items) {
            found.add(new Reference(kind, name, keyed.text("key"), optional, container));
        }
    }
}
