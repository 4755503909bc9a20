/** Keeps each ReplicaSet's number of pods. */
package dev.podsim.controller.replicaset;
