/** The HTML report. */
package dev.podsim.scenarios.report;
