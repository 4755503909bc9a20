/** Built-in kinds in the form that Go's types give them on the wire. */
package dev.podsim.apiserver.wire;
