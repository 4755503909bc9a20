/** KEDA's objects. */
package dev.podsim.api.keda;
