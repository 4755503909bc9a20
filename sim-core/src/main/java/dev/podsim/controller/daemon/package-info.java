/** Keeps one pod of each DaemonSet on every node that should have one, and updates them node by node. */
package dev.podsim.controller.daemon;
