/** Deletes what deleted owners and namespaces leave behind. */
package dev.podsim.controller.garbagecollector;
