/** Runs trials in parallel, with the same results at any number of threads. */
@NullMarked
package electsim.scenarios.run;

import org.jspecify.annotations.NullMarked;
