/** Experiments as text, JSON, CSV and test cases. */
package dev.podsim.scenarios.experiment.print;
