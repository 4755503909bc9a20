/**
 * A node's CPU and memory: shares, quotas and the OOM killer. Both are modelled as fluids, whose rates change only at
 * events, so nothing is scheduled while nothing can happen. Reading a counter never changes any state.
 */
package dev.podsim.kernel;
