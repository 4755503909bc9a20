/** One run: it puts a cluster together, lets it settle, plays the timeline and gives the result. */
package dev.podsim.run;
