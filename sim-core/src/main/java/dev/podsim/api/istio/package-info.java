/** Istio 1.30 in sidecar mode: what its objects say, and what its webhook makes of a pod. The objects are stored as written. */
package dev.podsim.api.istio;
