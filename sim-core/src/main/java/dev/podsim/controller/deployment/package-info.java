/** Rolls Deployments out, by resizing one ReplicaSet for each template that they have had. */
package dev.podsim.controller.deployment;
