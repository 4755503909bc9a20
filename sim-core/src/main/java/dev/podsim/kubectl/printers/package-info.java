/** Turns objects' documents into kubectl's tables and descriptions. It never sees the cluster. */
package dev.podsim.kubectl.printers;
