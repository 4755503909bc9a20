/** The Gateway API, and the gateways and ingress controllers that are built on Envoy. */
package dev.podsim.ingress.gateway;
