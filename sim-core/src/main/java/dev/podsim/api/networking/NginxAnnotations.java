package dev.podsim.api.networking;

import dev.podsim.api.meta.ObjectMeta;
import dev.podsim.engine.Durations;

/** Reads ingress-nginx's annotations. As there, a value that cannot be read leaves the default in force. */
record NginxAnnotations(ObjectMeta metadata) {
    String text(String name, String otherwise) {
        return metadata.annotations()
                .getOrDefault("nginx.ingress.kubernetes.io/" + name, otherwise)
                .strip();
    }

    boolean isOn(String name) {
        return text(name, "").matches("1|t|T|true|True|TRUE");
    }

    int number(String name, int otherwise) {
        String text = text(name, "");
        return text.matches("\\d{1,9}") ? Integer.parseInt(text) : otherwise;
    }

    long seconds(String name, long otherwise) {
        int seconds = number(name, 0);
        return seconds == 0 ? otherwise : seconds * Durations.SECOND;
    }
}
