/** Measures a real server, and describes it as an entry of {@code apps}. Begin with {@link dev.podsim.scenarios.profile.Profiler}. */
package dev.podsim.scenarios.profile;
