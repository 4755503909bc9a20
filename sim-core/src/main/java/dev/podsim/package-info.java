/**
 * podsim's Java API. Build or load a {@link dev.podsim.Scenario}, run it, and read the {@link dev.podsim.Result}.
 */
package dev.podsim;
