/**
 * The HorizontalPodAutoscaler's controller. Its arithmetic, in {@code ReplicaCalculator}, and its rules over time, in
 * {@code ScalingRules}, know nothing of the store.
 */
package dev.podsim.controller.podautoscaler;
