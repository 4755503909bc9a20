/** Lists each Service's pods in EndpointSlices. */
package dev.podsim.controller.endpointslice;
