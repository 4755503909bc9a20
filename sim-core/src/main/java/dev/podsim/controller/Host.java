package dev.podsim.controller;

import dev.podsim.api.Manifest;
import dev.podsim.api.meta.Kind;

/** What a controller that is not part of Kubernetes needs of the run around it. */
public interface Host {
    /** For the built-in controllers, which write typed objects and are narrated from outside. */
    Host NONE = new Host() {
        @Override
        public boolean apply(Manifest manifest) {
            throw new IllegalStateException("a built-in controller applies no manifests");
        }

        @Override
        public void tell(String subject, String text) {}

        @Override
        public void watches(Kind<?> kind) {}
    };

    /** Does what {@code kubectl apply} does, and says whether that changed anything. */
    boolean apply(Manifest manifest);

    /** Adds a line to the story. */
    void tell(String subject, String text);

    /** Hears that the controller is in charge of a kind. */
    void watches(Kind<?> kind);
}
