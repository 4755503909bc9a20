/** A run's answers: as JSON, as a trace, as a test report, and as text or a page for people. */
package dev.podsim.scenarios.output;
