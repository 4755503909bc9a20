/** A reconciler in the manner of Argo CD and Flux, written as a user's own controller would be. */
package dev.podsim.controller.gitops;
