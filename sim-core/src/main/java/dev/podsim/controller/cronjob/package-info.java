/** Starts Jobs on a schedule. */
package dev.podsim.controller.cronjob;
