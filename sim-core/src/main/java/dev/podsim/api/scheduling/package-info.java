/** The objects of the scheduling.k8s.io group. */
package dev.podsim.api.scheduling;
