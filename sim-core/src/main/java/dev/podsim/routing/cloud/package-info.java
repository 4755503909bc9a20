/**
 * The target groups of cloud load balancers: which pods or nodes are registered, how healthy they are taken to be, and the
 * readiness gates that tell the cluster so.
 */
package dev.podsim.routing.cloud;
