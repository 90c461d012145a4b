/** Reads what users write: JSON that remembers its lines, and the shapes that it may take. */
@NullMarked
package electsim.scenarios.input;

import org.jspecify.annotations.NullMarked;
