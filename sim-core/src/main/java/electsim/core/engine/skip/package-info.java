/** Skips the time in which a settled cluster only waits for its next disturbance. */
@NullMarked
package electsim.core.engine.skip;

import org.jspecify.annotations.NullMarked;
