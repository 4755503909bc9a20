/** The workloads of the apps group. */
package dev.podsim.api.apps;
