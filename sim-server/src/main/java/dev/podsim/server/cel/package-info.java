/** Runs the rules of {@code x-kubernetes-validations} on cel-java, with Kubernetes' own libraries. */
package dev.podsim.server.cel;
