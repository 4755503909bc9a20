/** The catalogue of remedies: what can be changed against each symptom. Nothing here runs a simulation. */
package dev.podsim.scenarios.remedy;
