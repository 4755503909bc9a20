/** The objects of the batch group. */
package dev.podsim.api.batch;
