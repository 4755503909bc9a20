/**
 * Holds the simulator to recordings of Kubernetes and to theory. A case is a folder under {@code conformance} in the
 * test resources, with a {@code scenario.yaml} and an {@code expected.json}; adding one needs no code.
 */
package dev.podsim.conformance;
