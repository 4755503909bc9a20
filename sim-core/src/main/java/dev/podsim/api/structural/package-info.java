/** The schema of a custom resource: what makes it structural, and how it prunes, defaults and validates objects. */
package dev.podsim.api.structural;
