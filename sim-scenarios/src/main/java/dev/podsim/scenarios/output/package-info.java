/** A run's answers: as JSON, as a trace, and as text for people. */
package dev.podsim.scenarios.output;
