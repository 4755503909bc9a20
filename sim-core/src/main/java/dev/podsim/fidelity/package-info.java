/** Says what in a user's manifests the model leaves out, where that could change the answer. */
package dev.podsim.fidelity;
