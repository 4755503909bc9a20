/** The objects that route traffic from outside. */
package dev.podsim.api.networking;
