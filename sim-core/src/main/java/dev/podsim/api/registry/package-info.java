/** The resources that one cluster serves: the built-in ones, and those that its CustomResourceDefinitions add. */
package dev.podsim.api.registry;
