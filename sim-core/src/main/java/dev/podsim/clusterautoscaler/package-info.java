/** The cluster autoscaler, with its default settings, and the cloud that gives it nodes. */
package dev.podsim.clusterautoscaler;
