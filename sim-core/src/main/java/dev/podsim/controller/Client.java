package dev.podsim.controller;

import dev.podsim.api.Manifest;
import dev.podsim.api.meta.ApiObject;
import dev.podsim.api.meta.Kind;
import dev.podsim.api.meta.OwnerReference;
import dev.podsim.apiserver.ApiServer;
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
 * once, and the controller then waits until it has paid for it.
 */
public final class Client {
    private static final int BURST = 30;
    private static final long INTERVAL = Durations.SECOND / 20;

    private final ApiServer api;
    private final EventQueue queue;
    private final Calendar calendar;
    private final Host host;
    private final TokenBucket tokens = new TokenBucket(BURST, INTERVAL);

    Client(ApiServer api, EventQueue queue, Calendar calendar, Host host) {
        this.host = host;
        this.api = api;
        this.queue = queue;
        this.calendar = calendar;
    }

    /** See {@link ApiServer#create}. */
    public <T extends ApiObject> T create(T object) {
        pay();
        return api.create(object);
    }

    /** Creates or changes an object as {@code kubectl apply} does, and says whether it did. If not, it is free. */
    public boolean apply(Manifest manifest) {
        boolean changed = host.apply(manifest);
        if (changed) {
            pay();
        }
        return changed;
    }

    /**
     * Applies a manifest as a dependent that {@code owner} controls, in the owner's namespace if that has one. It goes
     * when the owner does, and {@link ControllerContext#watchOwned} hears of its changes.
     */
    public boolean applyOwned(ApiObject owner, Mapping manifest) {
        Mapping reference = OwnerReference.controlledBy(owner).toDocument();
        return apply(Manifest.of(manifest.edit(
                "metadata",
                metadata -> (owner.kind().isNamespaced() ? metadata.with("namespace", owner.namespace()) : metadata)
                        .with("ownerReferences", List.of(reference)))));
    }

    /** The same, for a manifest that was built in code. */
    public boolean applyOwned(ApiObject owner, DocumentBuilder<?> manifest) {
        return applyOwned(owner, manifest.toDocument());
    }

    /** See {@link ApiServer#update}. A write that changes nothing is free. */
    public <T extends ApiObject> T update(T object) {
        return paidIfChanged(object, api.update(object));
    }

    /** See {@link ApiServer#updateStatus}. A write that changes nothing is free. */
    public <T extends ApiObject> T updateStatus(T object) {
        return paidIfChanged(object, api.updateStatus(object));
    }

    /** See {@link ApiServer#delete}. */
    public void delete(ApiObject object, DeleteOptions options) {
        pay();
        api.delete(object, options);
    }

    /** Deletes all objects of a kind in a namespace, as one request. */
    public void deleteCollection(Kind<?> kind, String namespace) {
        List<? extends ApiObject> objects = api.store(kind).list(namespace);
        if (!objects.isEmpty()) {
            pay();
            objects.forEach(object -> api.delete(object, DeleteOptions.DEFAULT));
        }
    }

    /** When the next request may be made. */
    long availableAt() {
        return tokens.availableAt(queue.now());
    }

    private <T extends ApiObject> T paidIfChanged(T sent, T stored) {
        if (stored.metadata().stamps().resourceVersion()
                != sent.metadata().stamps().resourceVersion()) {
            pay();
        }
        return stored;
    }

    private void pay() {
        if (calendar.hasBegun()) {
            tokens.take(queue.now());
        }
    }
}
