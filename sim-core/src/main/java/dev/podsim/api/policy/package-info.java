/** The objects of the policy group. */
package dev.podsim.api.policy;
