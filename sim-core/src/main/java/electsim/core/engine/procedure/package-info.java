/** The operator who takes a procedure's steps, and what is measured of each. */
@NullMarked
package electsim.core.engine.procedure;

import org.jspecify.annotations.NullMarked;
