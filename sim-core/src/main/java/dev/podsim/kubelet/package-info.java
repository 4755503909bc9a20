/**
 * The kubelets: pod syncs, probes, back-off, termination and eviction. A sync that could change nothing, and a probe
 * whose result cannot change, are not scheduled.
 */
package dev.podsim.kubelet;
