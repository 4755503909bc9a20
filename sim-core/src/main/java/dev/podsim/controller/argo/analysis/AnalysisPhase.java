package dev.podsim.controller.argo.analysis;

/** How a measurement, a metric or a run stands. Spelled as in the API, and in order from the best to the worst. */
public enum AnalysisPhase {
    Successful,
    Running,
    Inconclusive,
    Error,
    Failed
}
