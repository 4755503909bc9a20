/** Istio's ingress gateway. */
package dev.podsim.ingress.istio;
