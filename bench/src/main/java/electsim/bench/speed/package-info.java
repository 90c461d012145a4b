/** Speed, as ratios to a native baseline that is timed in the same run. */
@NullMarked
package electsim.bench.speed;

import org.jspecify.annotations.NullMarked;
