/** What the control plane does about the state of its nodes. */
package dev.podsim.controller.nodelifecycle;
