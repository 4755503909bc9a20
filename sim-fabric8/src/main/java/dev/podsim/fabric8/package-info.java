/** A simulated cluster for tests of an unmodified operator. Begin with {@link dev.podsim.fabric8.KubernetesExtension}. */
package dev.podsim.fabric8;
