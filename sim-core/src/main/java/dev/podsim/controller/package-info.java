/** The controllers, and the {@link dev.podsim.controller.Reconciler} interface on which they all stand. */
package dev.podsim.controller;
