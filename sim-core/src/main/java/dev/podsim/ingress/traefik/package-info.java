/** Traefik, with its providers for Ingresses and for its own custom resources. */
package dev.podsim.ingress.traefik;
