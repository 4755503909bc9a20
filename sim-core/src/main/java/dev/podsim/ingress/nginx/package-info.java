/** ingress-nginx, as of version 1.15. */
package dev.podsim.ingress.nginx;
