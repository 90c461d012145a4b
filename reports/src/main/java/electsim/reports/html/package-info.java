/** Pages that are one file each and fetch nothing, and the report that every run writes. */
@NullMarked
package electsim.reports.html;

import org.jspecify.annotations.NullMarked;
