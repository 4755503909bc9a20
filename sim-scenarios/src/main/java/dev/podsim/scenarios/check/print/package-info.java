/** What a check found: for a terminal, as JSON, for CI servers, and as a page. */
package dev.podsim.scenarios.check.print;
