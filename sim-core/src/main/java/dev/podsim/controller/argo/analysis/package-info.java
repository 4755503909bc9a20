/** Argo's AnalysisRuns, whose Prometheus queries are answered from the simulated requests. */
package dev.podsim.controller.argo.analysis;
