package dev.podsim.api.networking;

/** How Traefik's annotations and references are spelled. */
public final class TraefikNames {
    /** What the annotations of Ingresses and Services begin with. */
    public static final String PREFIX = "traefik.ingress.kubernetes.io/";

    private TraefikNames() {}

    /** The full name of a custom resource, such as {@code shop-retry@kubernetescrd}. One that is full stays as it is. */
    public static String qualified(String namespace, String name) {
        return name.contains("@") ? name : (namespace + "-" + name).replaceAll("[^A-Za-z0-9]+", "-") + "@kubernetescrd";
    }
}
