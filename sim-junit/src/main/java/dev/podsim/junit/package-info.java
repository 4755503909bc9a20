/**
 * podsim in tests: {@link dev.podsim.junit.SimulationTest} runs a test on many seeds, {@link
 * dev.podsim.junit.PodsimAssertions} judges a run, {@link dev.podsim.junit.ScenarioTests} makes tests of scenario files,
 * and with jqwik, {@link dev.podsim.junit.Faults} searches for trouble.
 */
package dev.podsim.junit;
