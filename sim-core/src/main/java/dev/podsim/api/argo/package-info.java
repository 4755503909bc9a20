/** The kinds of Argo Rollouts. */
package dev.podsim.api.argo;
