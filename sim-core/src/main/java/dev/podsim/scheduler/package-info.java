/** Places pods on nodes, as kube-scheduler does. */
package dev.podsim.scheduler;
