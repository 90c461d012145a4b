/** Runs trials. Its sub-packages are its parts, and are not for plug-ins. */
@NullMarked
package electsim.core.engine;

import org.jspecify.annotations.NullMarked;
