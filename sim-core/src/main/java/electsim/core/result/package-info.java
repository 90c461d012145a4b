/** What one trial measured. */
@NullMarked
package electsim.core.result;

import org.jspecify.annotations.NullMarked;
