/** JMH benchmarks. Each sets podsim beside a peer that does the same work, so that one run gives the ratio. */
package dev.podsim.benchmarks;
