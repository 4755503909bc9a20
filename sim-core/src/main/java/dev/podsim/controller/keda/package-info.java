/** KEDA's operator and its metrics adapter. */
package dev.podsim.controller.keda;
