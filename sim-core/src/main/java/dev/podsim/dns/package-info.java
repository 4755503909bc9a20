/** Cluster DNS: pods' resolvers, their lookups through kube-proxy, and what CoreDNS answers. */
package dev.podsim.dns;
