/** What manifests cannot say: the processes in containers, the databases that they call, and their clients. */
package dev.podsim.workload;
