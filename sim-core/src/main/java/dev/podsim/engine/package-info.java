/** The clock, the event queue, timers and chance. Knows nothing of Kubernetes. */
package dev.podsim.engine;
