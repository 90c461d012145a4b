/** What happened in a trial, event by event. */
@NullMarked
package electsim.core.trace;

import org.jspecify.annotations.NullMarked;
