/** Experiments as text, JSON, CSV, a page and test cases. */
package dev.podsim.scenarios.experiment.print;
