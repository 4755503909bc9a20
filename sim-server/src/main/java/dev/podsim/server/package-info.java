/** The Kubernetes API of a simulated cluster over HTTPS. */
package dev.podsim.server;
