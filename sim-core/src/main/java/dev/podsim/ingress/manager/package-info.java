/** The list of ingress controllers. */
package dev.podsim.ingress.manager;
