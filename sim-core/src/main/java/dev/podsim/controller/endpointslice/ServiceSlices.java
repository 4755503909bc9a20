package dev.podsim.controller.endpointslice;

import dev.podsim.api.core.Pod;
import dev.podsim.api.core.Service;
import dev.podsim.api.discovery.EndpointSlice;
import dev.podsim.api.meta.ObjectKey;
import dev.podsim.api.meta.ObjectMeta;
import dev.podsim.apiserver.DeleteOptions;
import dev.podsim.apiserver.Store;
import dev.podsim.controller.Client;
import dev.podsim.controller.support.Owners;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Spreads the pods of one version of a Service over slices, so that a change touches as few of them as it can. */
final class ServiceSlices {
    private static final int CAPACITY = 100;

    /** A slice as it should be. */
    private static final class Draft {
        final List<EndpointSlice.Endpoint> endpoints = new ArrayList<>();
        List<EndpointSlice.Port> ports;
        boolean edited;

        @Nullable
        ObjectMeta stored;

        Draft(List<EndpointSlice.Port> ports) {
            this.ports = ports;
        }

        int room() {
            return CAPACITY - endpoints.size();
        }
    }

    /** Where a pod is listed, and as what. */
    private record Listing(Draft draft, EndpointSlice.Endpoint endpoint) {
        @SuppressWarnings("ReferenceEquality") // it is that very one, and equals would read all the others
        int position() {
            int position = 0;
            while (draft.endpoints.get(position) != endpoint) {
                position++;
            }
            return position;
        }
    }

    private final Service service;
    private final ObjectMeta metadata;
    private final List<Draft> drafts = new ArrayList<>();
    private final Map<ObjectKey, Listing> listings = new HashMap<>();
    private final List<Draft> edited = new ArrayList<>();
    private final List<EndpointSlice> foreign = new ArrayList<>();
    private Set<ObjectKey> changedPods = new LinkedHashSet<>();

    /** Starts from the stored slices that bear the Service's name, all of whose endpoints are in doubt. */
    ServiceSlices(Service service, List<EndpointSlice> stored) {
        this.service = service;
        metadata = Endpoints.metadata(service);
        for (EndpointSlice slice : stored) {
            if (Endpoints.isManaged(slice) && !slice.isTerminating()) {
                if (Owners.controllerUid(slice) == service.uid()) {
                    load(slice);
                } else {
                    foreign.add(slice);
                }
            }
        }
    }

    void markChanged(ObjectKey pod) {
        changedPods.add(pod);
    }

    /** Brings the stored slices up to date with the pods that were marked. */
    void sync(Store<Pod> pods, Client client) {
        Map<List<EndpointSlice.Port>, Deque<EndpointSlice.Endpoint>> arrivals = new LinkedHashMap<>();
        for (ObjectKey key : changedPods) {
            Pod pod = pods.get(key);
            if (pod == null || !Endpoints.isListed(pod, service)) {
                remove(key);
                continue;
            }
            List<EndpointSlice.Port> ports = Endpoints.ports(pod, service);
            Listing listing = listings.get(key);
            if (listing != null && listing.draft.ports.equals(ports)) {
                replace(listing, Endpoints.of(pod, service));
            } else {
                remove(key);
                arrivals.computeIfAbsent(ports, unused -> new ArrayDeque<>()).add(Endpoints.of(pod, service));
            }
        }
        changedPods = new LinkedHashSet<>(); // clearing would cost the most it has ever held
        arrivals.forEach(this::place);
        write(client);
    }

    private void load(EndpointSlice slice) {
        Draft draft = newDraft(slice.ports());
        draft.stored = slice.metadata().withLabels(metadata.labels());
        for (EndpointSlice.Endpoint endpoint : slice.endpoints()) {
            if (changedPods.add(endpoint.pod())) {
                add(draft, endpoint);
            }
        }
    }

    /** Fills the slices that must be written anyway, then one that can take all the rest, then new ones. */
    private void place(List<EndpointSlice.Port> ports, Deque<EndpointSlice.Endpoint> endpoints) {
        for (Draft draft : List.copyOf(edited)) {
            if (draft.endpoints.isEmpty() || draft.ports.equals(ports)) {
                fill(draft, ports, endpoints);
            }
        }
        while (!endpoints.isEmpty()) {
            int needed = Math.min(endpoints.size(), CAPACITY);
            Draft tightest = drafts.stream()
                    .filter(draft -> draft.room() >= needed)
                    .filter(draft -> draft.endpoints.isEmpty() || draft.ports.equals(ports))
                    .min(Comparator.comparingInt(Draft::room))
                    .orElseGet(() -> newDraft(ports));
            fill(tightest, ports, endpoints);
        }
    }

    private void fill(Draft draft, List<EndpointSlice.Port> ports, Deque<EndpointSlice.Endpoint> endpoints) {
        draft.ports = ports;
        while (draft.room() > 0 && !endpoints.isEmpty()) {
            add(draft, endpoints.remove());
        }
    }

    private Draft newDraft(List<EndpointSlice.Port> ports) {
        Draft draft = new Draft(ports);
        drafts.add(draft);
        markEdited(draft);
        return draft;
    }

    private void add(Draft draft, EndpointSlice.Endpoint endpoint) {
        listings.put(endpoint.pod(), new Listing(draft, endpoint));
        draft.endpoints.add(endpoint);
        markEdited(draft);
    }

    private void replace(Listing listing, EndpointSlice.Endpoint endpoint) {
        if (!endpoint.equals(listing.endpoint)) {
            listings.put(endpoint.pod(), new Listing(listing.draft, endpoint));
            listing.draft.endpoints.set(listing.position(), endpoint);
            markEdited(listing.draft);
        }
    }

    private void remove(ObjectKey pod) {
        Listing listing = listings.remove(pod);
        if (listing != null) {
            listing.draft.endpoints.remove(listing.position());
            markEdited(listing.draft);
        }
    }

    private void markEdited(Draft draft) {
        if (!draft.edited) {
            draft.edited = true;
            edited.add(draft);
        }
    }

    /** An emptied slice is deleted, but a Service without pods keeps one, with no ports. */
    private void write(Client client) {
        if (drafts.isEmpty()) {
            newDraft(List.of());
        }
        List<EndpointSlice> surplus = new ArrayList<>(foreign);
        foreign.clear();
        for (Draft draft : edited) {
            draft.edited = false;
            boolean empty = draft.endpoints.isEmpty();
            EndpointSlice slice = new EndpointSlice(
                    draft.stored == null ? metadata : draft.stored, empty ? List.of() : draft.ports, draft.endpoints);
            if (empty && drafts.size() > 1) {
                drafts.remove(draft);
                surplus.add(slice);
            } else {
                draft.stored = (draft.stored == null ? client.create(slice) : client.update(slice)).metadata();
            }
        }
        edited.clear();
        surplus.forEach(slice -> client.delete(slice, DeleteOptions.DEFAULT));
    }
}
