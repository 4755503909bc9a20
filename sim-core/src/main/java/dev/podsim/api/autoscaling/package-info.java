/** The {@code autoscaling} API group. */
package dev.podsim.api.autoscaling;
