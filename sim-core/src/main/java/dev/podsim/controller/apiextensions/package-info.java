/** The controller of CustomResourceDefinitions. */
package dev.podsim.controller.apiextensions;
