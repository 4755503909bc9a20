/** Reads scenario files and manifests. */
package dev.podsim.scenarios;
