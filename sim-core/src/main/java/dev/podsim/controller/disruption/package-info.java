/** Disruption budgets: keeping their counts, and asking them. */
package dev.podsim.controller.disruption;
