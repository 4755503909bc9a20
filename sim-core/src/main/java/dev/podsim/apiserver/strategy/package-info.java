/** What each kind adds to the rules that the API has for all, on documents as clients see them. */
package dev.podsim.apiserver.strategy;
