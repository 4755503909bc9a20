/** Proves remedies for a run by running it again with them. Begin with {@link dev.podsim.scenarios.advice.Advisor}. */
package dev.podsim.scenarios.advice;
