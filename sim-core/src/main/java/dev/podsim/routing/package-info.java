/**
 * What watches Services and EndpointSlices, and brings the request path up to date some time later: kube-proxy, load
 * balancers, and the sync loop of every proxy's control plane.
 */
package dev.podsim.routing;
