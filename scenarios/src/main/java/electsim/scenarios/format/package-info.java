/** The keys of a scenario file, each declared once, and what they mean. */
@NullMarked
package electsim.scenarios.format;

import org.jspecify.annotations.NullMarked;
