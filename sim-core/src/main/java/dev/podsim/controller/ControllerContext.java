package dev.podsim.controller;

import dev.podsim.api.meta.ApiObject;
import dev.podsim.api.meta.Kind;
import dev.podsim.api.meta.ObjectKey;
import dev.podsim.api.meta.OwnerReference;
import dev.podsim.api.registry.KindRegistry;
import dev.podsim.apiserver.ApiServer;
import dev.podsim.apiserver.EventLog;
import dev.podsim.apiserver.Leases;
import dev.podsim.apiserver.Observer;
import dev.podsim.apiserver.Store;
import dev.podsim.apiserver.WorkQueue;
import dev.podsim.engine.Calendar;
import dev.podsim.engine.Durations;
import dev.podsim.engine.EventQueue;
import dev.podsim.engine.Seed;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a controller is given when it is made: the stores to read, a client to write with, and its work queue. */
public final class ControllerContext {
    private final ApiServer api;
    private final EventQueue queue;
    private final Calendar calendar;
    private final Client client;
    private final EventLog.Recorder events;
    private final WorkQueue work;
    private final Seed seed;
    private final Host host;

    ControllerContext(
            ApiServer api,
            EventQueue queue,
            Calendar calendar,
            Client client,
            String name,
            WorkQueue work,
            Seed seed,
            Host host) {
        this.host = host;
        this.api = api;
        this.queue = queue;
        this.calendar = calendar;
        this.client = client;
        this.events = api.events().recorder(name);
        this.work = work;
        this.seed = seed;
    }

    /** The clock, in nanoseconds. It starts before t=0; the {@link #calendar} converts. */
    public long now() {
        return queue.now();
    }

    /** Relates the clock to t=0 and to dates. */
    public Calendar calendar() {
        return calendar;
    }

    /** The objects of a kind, as they are now, unless a fault holds the controller's watches up. */
    public <T extends ApiObject> Store<T> store(Kind<T> kind) {
        return host.store(kind);
    }

    /** The stores of all kinds that have been written so far. */
    public List<Store<?>> stores() {
        return api.stores().stream().<Store<?>>map(store -> store(store.kind())).toList();
    }

    /** The resources that the cluster serves. */
    public KindRegistry kinds() {
        return api.kinds();
    }

    /** Observes objects of every kind. */
    public void observeAll(Observer<ApiObject> observer) {
        host.observeAll(observer);
    }

    /** The source of this controller's own chance. */
    public Seed seed() {
        return seed;
    }

    /** The nodes' heartbeats. */
    public Leases leases() {
        return api.leases();
    }

    /** The way to write. */
    public Client client() {
        return client;
    }

    /** Adds a line to the story: the controller's name, the object, and then this text. */
    public void tell(ApiObject object, String text) {
        host.tell(object.describe(), text);
    }

    /** Reports Events under the controller's name. */
    public EventLog.Recorder events() {
        return events;
    }

    /** Asks for a pass over an object, a watch delay from now. */
    public void enqueue(ObjectKey key) {
        work.add(key);
    }

    /** Asks for a pass over an object no later than this time of the clock. */
    public void enqueueAt(ObjectKey key, long time) {
        work.addAt(key, time);
    }

    /** What a reconciler returns to get another pass after this time. */
    public Next againIn(Duration time) {
        return new Next.At(Durations.plus(now(), time.toNanos()));
    }

    /** Asks for a pass over each object of this kind whenever it changes. */
    public void watch(Kind<?> kind) {
        host.watches(kind);
        store(kind)
                .observe((before, after) ->
                        enqueue(Observer.latest(before, after).key()));
    }

    /** Asks for a pass over an owner whenever an object that it controls, or did until then, changes. */
    public void watchOwned(Kind<?> dependent, Kind<?> owner) {
        store(dependent).observe((before, after) -> {
            enqueueController(before, owner);
            if (before == null
                    || after == null
                    || !Objects.equals(
                            before.metadata().controller(), after.metadata().controller())) {
                enqueueController(after, owner);
            }
        });
    }

    private void enqueueController(@Nullable ApiObject dependent, Kind<?> owner) {
        OwnerReference controller =
                dependent == null ? null : dependent.metadata().controller();
        if (dependent != null && controller != null && controller.isTo(owner)) {
            enqueue(dependent.key().sibling(controller.name()));
        }
    }
}
