/** The virtual clock, and the queue of what is due on it. Most tricks for speed are here. */
@NullMarked
package electsim.core.engine.clock;

import org.jspecify.annotations.NullMarked;
