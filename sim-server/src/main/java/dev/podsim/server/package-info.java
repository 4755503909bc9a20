/** The Kubernetes API of a simulated cluster over HTTPS. Begin with {@link dev.podsim.server.PodsimServer}. */
package dev.podsim.server;
