/** How requests from outside find their route. Each product is a translator in a package of its own. */
package dev.podsim.ingress;
