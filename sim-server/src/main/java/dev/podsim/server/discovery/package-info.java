/** The documents that tell a client what a cluster serves: its version, discovery and OpenAPI. */
package dev.podsim.server.discovery;
