package dev.podsim.kubectl;

import dev.podsim.api.Manifest;
import dev.podsim.apiserver.ApiServer;
import dev.podsim.engine.Calendar;
import dev.podsim.engine.EventQueue;
import java.util.ArrayList;
import java.util.List;

/** Carries out commands against a cluster's API server. */
public final class Kubectl {
    private final ApiServer api;

    public Kubectl(ApiServer api, EventQueue queue, Calendar calendar) {
        this.api = api;
    }

    /**
     * Runs a command, all at this instant.
     *
     * @throws ApiException if kubectl or the server would refuse it
     * @throws BadInputException if it would make an object invalid
     */
    public Outcome run(Command command) {
        List<Outcome.Change> changes = new ArrayList<>();
        for (Manifest manifest : ((Command.Apply) command).manifests()) {
            changes.add(new Outcome.Change(null, api.create(manifest.object())));
        }
        return new Outcome(List.of(), changes);
    }
}
