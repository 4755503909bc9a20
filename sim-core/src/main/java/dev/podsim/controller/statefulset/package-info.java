/** Keeps each StatefulSet's numbered pods and their claims, and updates them one by one. */
package dev.podsim.controller.statefulset;
