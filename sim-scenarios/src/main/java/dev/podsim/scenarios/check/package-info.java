/** Finds the faults in plain manifests by putting each workload through drills, and proves a patch for each. */
package dev.podsim.scenarios.check;
