/** The write path of algorithms that elect a leader but agree on nothing else. */
@NullMarked
package electsim.algorithms.backup;

import org.jspecify.annotations.NullMarked;
