/** One trial as a page that plays it: a bounded recording, and the script that draws it. */
@NullMarked
package electsim.reports.replay;

import org.jspecify.annotations.NullMarked;
