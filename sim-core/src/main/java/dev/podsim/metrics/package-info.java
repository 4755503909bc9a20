/** metrics-server, and the metrics APIs that an autoscaler reads. Only the pods that someone follows are scraped. */
package dev.podsim.metrics;
