/** Starts the built-in controllers. */
package dev.podsim.controller.manager;
