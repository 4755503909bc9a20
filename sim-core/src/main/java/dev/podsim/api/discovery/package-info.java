/** The objects of the discovery.k8s.io group. */
package dev.podsim.api.discovery;
