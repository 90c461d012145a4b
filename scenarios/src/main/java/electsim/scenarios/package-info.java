/** Scenarios: loading them, overriding their keys and expanding them into cases. */
@NullMarked
package electsim.scenarios;

import org.jspecify.annotations.NullMarked;
