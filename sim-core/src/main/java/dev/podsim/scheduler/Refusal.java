package dev.podsim.scheduler;

import java.util.List;

/** Why a node cannot take a pod. */
public record Refusal(List<String> reasons, boolean preemptionMayHelp) {}
