package dev.podsim.apiserver;

import dev.podsim.api.core.Event;
import dev.podsim.api.meta.ApiObject;
import dev.podsim.engine.Durations;
import dev.podsim.engine.EventQueue;
import dev.podsim.engine.TokenBucket;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The cluster's Events. Identical ones merge into a count, each lives an hour, and a component that floods an object
 * with them is held to a burst of 25 and then one per 5 minutes. Nothing in the model reads them.
 */
public final class EventLog {
    private static final long LIFETIME = Durations.HOUR;
    private static final int BURST = 25;
    private static final long REFILL = 5 * Durations.MINUTE;

    /** One component's events about one object. */
    private static final class Series {
        final String component;
        final TokenBucket allowance = new TokenBucket(BURST, REFILL);
        final List<Event> events = new ArrayList<>(4);

        @Nullable
        Series next;

        long lastReported;

        Series(String component) {
            this.component = component;
        }
    }

    /** Reports events in one component's name. */
    public final class Recorder {
        private final String component;

        private Recorder(String component) {
            this.component = component;
        }

        /** Reports a Normal Event about an object. */
        public void normal(ApiObject object, String reason, String message) {
            report(component, object, Event.Type.Normal, reason, message);
        }

        /** Reports a Warning about an object. */
        public void warning(ApiObject object, String reason, String message) {
            report(component, object, Event.Type.Warning, reason, message);
        }
    }

    private final EventQueue queue;
    /** By the object's UID; each value heads a chain with one series per component. */
    private final Map<Long, Series> series = new HashMap<>();

    private final List<Consumer<Event>> listeners = new ArrayList<>();
    private long serial;
    private long written;
    private long nextSweep = LIFETIME;

    EventLog(EventQueue queue) {
        this.queue = queue;
    }

    public Recorder recorder(String component) {
        return new Recorder(component);
    }

    /** Hears of each event as it is written, with a count above 1 if it is a repeat. */
    public void listen(Consumer<Event> listener) {
        listeners.add(listener);
    }

    /** The events of the last hour, in the order they were first reported. */
    public List<Event> list() {
        List<Event> all = new ArrayList<>();
        for (Series first : series.values()) {
            for (Series each = first; each != null; each = each.next) {
                all.addAll(each.events);
            }
        }
        all.removeIf(this::hasExpired);
        all.sort(Comparator.comparingLong(Event::serial));
        return all;
    }

    long written() {
        return written;
    }

    private void report(String component, ApiObject object, Event.Type type, String reason, String message) {
        long now = queue.now();
        if (now >= nextSweep) {
            series.values().removeIf(this::isSilent);
            nextSweep = now + LIFETIME;
        }
        Series own = seriesOf(object, component);
        own.lastReported = now;
        if (!own.allowance.tryTake(now)) {
            return;
        }
        Event event = null;
        for (Iterator<Event> known = own.events.iterator(); known.hasNext(); ) {
            Event earlier = known.next();
            if (hasExpired(earlier)) {
                known.remove();
            } else if (earlier.reason().equals(reason) && earlier.message().equals(message)) {
                known.remove();
                event = earlier.repeated(now);
            }
        }
        if (event == null) {
            event = new Event(
                    object.kind(), object.key(), object.uid(), component, type, reason, message, ++serial, now, now, 1);
        }
        own.events.add(event);
        written++;
        for (Consumer<Event> listener : listeners) {
            listener.accept(event);
        }
    }

    private Series seriesOf(ApiObject object, String component) {
        Series found = series.computeIfAbsent(object.uid(), unused -> new Series(component));
        while (!found.component.equals(component)) {
            if (found.next == null) {
                found.next = new Series(component);
            }
            found = found.next;
        }
        return found;
    }

    private boolean hasExpired(Event event) {
        return queue.now() - event.lastTimestamp() >= LIFETIME;
    }

    private boolean isSilent(Series first) {
        return queue.now() - first.lastReported >= LIFETIME && (first.next == null || isSilent(first.next));
    }
}
