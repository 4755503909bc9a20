package dev.podsim.controller;

import dev.podsim.api.Manifest;
import dev.podsim.api.meta.ApiObject;
import dev.podsim.api.meta.Kind;
import dev.podsim.apiserver.DeleteOptions;
import dev.podsim.builder.DocumentBuilder;
import dev.podsim.document.Mapping;
import dev.podsim.engine.Calendar;
import dev.podsim.engine.Durations;
import dev.podsim.engine.EventQueue;
import dev.podsim.engine.TokenBucket;
import java.util.List;

/**
 * A controller's way to write. From t=0 it is held to 20 requests a second after a burst of 30: a write is made at
 * once, and the controller then waits until it has paid for it. A write that the API server refuses throws an {@link
 * dev.podsim.apiserver.ApiException}.
 */
public final class Client {
    /** The time that one write costs. */
    public static final long INTERVAL = Durations.SECOND / 20;

    private static final int BURST = 30;

    private final EventQueue queue;
    private final Calendar calendar;
    private final Host host;
    private final TokenBucket tokens = new TokenBucket(BURST, INTERVAL);

    Client(EventQueue queue, Calendar calendar, Host host) {
        this.host = host;

        this.queue = queue;
        this.calendar = calendar;
    }

    /** Validates a new object and stores it. A name that is taken gets 409. */
    public <T extends ApiObject> T create(T object) {
        pay();
        return host.create(object);
    }

    /** Creates or changes an object as {@code kubectl apply} does, and says whether it did. If not, it is free. */
    public boolean apply(Manifest manifest) {
        return apply(manifest.document());
    }

    /** The same, for a document such as {@code Manifests} gives. */
    public boolean apply(Mapping manifest) {
        return paidIf(host.apply(manifest, null));
    }

    /**
     * Applies a manifest as a dependent that {@code owner} controls, in the owner's namespace if that has one. It goes
     * when the owner does, and {@link ControllerContext#watchOwned} hears of its changes. An object that has no
     * controller is adopted, and one that has another is refused.
     */
    public boolean applyOwned(ApiObject owner, Mapping manifest) {
        return paidIf(host.apply(manifest, owner));
    }

    /** The same, for a manifest that was built in code. */
    public boolean applyOwned(ApiObject owner, DocumentBuilder<?> manifest) {
        return applyOwned(owner, manifest.toDocument());
    }

    /**
     * Replaces an object, but for its status, and gives it as it is stored. If it has changed since it was read, that
     * gets 409. A write that changes nothing is free.
     */
    public <T extends ApiObject> T update(T object) {
        return paidIfChanged(object, host.update(object));
    }

    /** The same for an object's status, and nothing else of it. */
    public <T extends ApiObject> T updateStatus(T object) {
        return paidIfChanged(object, host.updateStatus(object));
    }

    /** Deletes that very object, if it is still there. */
    public void delete(ApiObject object, DeleteOptions options) {
        pay();
        host.delete(object, options);
    }

    /** Deletes all objects of a kind in a namespace, as one request. */
    public void deleteCollection(Kind<?> kind, String namespace) {
        List<? extends ApiObject> objects = host.store(kind).list(namespace);
        if (!objects.isEmpty()) {
            pay();
            objects.forEach(object -> host.delete(object, DeleteOptions.DEFAULT));
        }
    }

    /** When the next request may be made. */
    long availableAt() {
        return tokens.availableAt(queue.now());
    }

    private <T extends ApiObject> T paidIfChanged(T sent, T stored) {
        paidIf(stored.metadata().stamps().resourceVersion()
                != sent.metadata().stamps().resourceVersion());
        return stored;
    }

    private boolean paidIf(boolean changed) {
        if (changed) {
            pay();
        }
        return changed;
    }

    private void pay() {
        if (calendar.hasBegun()) {
            tokens.take(queue.now());
        }
    }
}
