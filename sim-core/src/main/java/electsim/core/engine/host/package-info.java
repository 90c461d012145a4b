/** The hosts with their processes, disks and clocks, and the world that they share. */
@NullMarked
package electsim.core.engine.host;

import org.jspecify.annotations.NullMarked;
