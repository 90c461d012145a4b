/** The Bully algorithm (Garcia-Molina, 1982) in its usual three-message form. */
@NullMarked
package electsim.algorithms.bully;

import org.jspecify.annotations.NullMarked;
