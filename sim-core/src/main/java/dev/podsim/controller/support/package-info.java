/** What several controllers need: matching by labels, claiming dependents, and counting and writing pods. */
package dev.podsim.controller.support;
