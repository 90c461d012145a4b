/** Makes a scenario's network and disks from measurements of the real ones. */
@NullMarked
package electsim.importer.measured;

import org.jspecify.annotations.NullMarked;
