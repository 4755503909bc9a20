package dev.podsim.scenarios.check;

import dev.podsim.document.Source;

/**
 * Something that a drill measured, and that does not fail the check.
 *
 * @param warning whether it needs a person's decision: a fault that no patch can be proved for, or a drill not run
 */
public record Note(String workload, String drill, String text, boolean warning, Source source) {}
