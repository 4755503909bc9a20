/** The {@code podsim} command: argument parsing and printing, with one class for each subcommand. */
package dev.podsim.cli;
