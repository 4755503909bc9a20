/** Experiments on a Spark cluster. */
package dev.podsim.spark;
