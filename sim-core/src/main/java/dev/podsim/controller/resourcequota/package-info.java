/** The controller that keeps the usage of ResourceQuotas. */
package dev.podsim.controller.resourcequota;
