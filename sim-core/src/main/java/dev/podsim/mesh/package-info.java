/** Istio's sidecars and gateway, as a translator from its objects to the parts of {@link dev.podsim.network.proxy}. */
package dev.podsim.mesh;
