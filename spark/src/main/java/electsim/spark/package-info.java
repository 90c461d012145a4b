/** Runs a scenario through spark-submit. */
@NullMarked
package electsim.spark;

import org.jspecify.annotations.NullMarked;
