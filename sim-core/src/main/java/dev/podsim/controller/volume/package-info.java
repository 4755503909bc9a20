/** Gives claims their volumes, and keeps those that are in use. */
package dev.podsim.controller.volume;
