/** One trial told event by event, as text or as JSON lines. */
@NullMarked
package electsim.reports.trace;

import org.jspecify.annotations.NullMarked;
