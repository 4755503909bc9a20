/** What goes into the HTML pages, and the classes that are generated from their templates. It is no API. */
package dev.podsim.scenarios.report;
