/** Statistics kept as whole numbers, so that partial results merge exactly and in any order. */
@NullMarked
package electsim.scenarios.stats;

import org.jspecify.annotations.NullMarked;
