/** Many runs that answer one question: over seeds, between scenarios, or along a value. */
package dev.podsim.scenarios.experiment;
