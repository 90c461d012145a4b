/** The results of a run as records, and the folder that stores them. */
@NullMarked
package electsim.scenarios.results;

import org.jspecify.annotations.NullMarked;
