/** The parts of a {@link dev.podsim.Result}. */
package dev.podsim.result;
