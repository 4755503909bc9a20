/** Runs Jobs to their end, and deletes them when their time to live is over. */
package dev.podsim.controller.job;
