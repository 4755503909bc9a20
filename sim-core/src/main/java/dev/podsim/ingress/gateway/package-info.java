/** The Gateway API. */
package dev.podsim.ingress.gateway;
