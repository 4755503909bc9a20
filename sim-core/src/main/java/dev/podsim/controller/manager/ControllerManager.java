package dev.podsim.controller.manager;

import dev.podsim.apiserver.ApiServer;
import dev.podsim.engine.Calendar;
import dev.podsim.engine.EventQueue;
import dev.podsim.engine.Seed;

/** The kube-controller-manager: every built-in controller, under its real name. */
public final class ControllerManager {
    private ControllerManager() {}

    /** Starts them all. They hear only of changes from now on. */
    public static void start(ApiServer api, EventQueue queue, Calendar calendar, Seed seed) {}
}
