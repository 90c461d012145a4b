/** Reads the configuration of Kafka's controllers. */
@NullMarked
package electsim.importer.kraft;

import org.jspecify.annotations.NullMarked;
