/**
 * Turns a real cluster's configuration and measurements into a commented scenario. {@link
 * electsim.importer.Importer} is the way in.
 *
 * <p>Only known settings are looked up, and only numbers, flags and host names are copied from
 * them, so that a password in a file cannot reach the scenario or a message.
 */
@NullMarked
package electsim.importer;

import org.jspecify.annotations.NullMarked;
