/** The controller of Argo Rollouts, after its version 1.9.1. */
package dev.podsim.controller.argo;
