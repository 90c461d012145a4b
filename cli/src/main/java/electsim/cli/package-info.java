/** The commands. Each reads its flags, calls the other modules and prints. */
@NullMarked
package electsim.cli;

import org.jspecify.annotations.NullMarked;
