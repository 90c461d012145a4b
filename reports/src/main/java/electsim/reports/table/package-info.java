/** Results as text: numbers with their units, tables for a terminal, and plain sentences. */
@NullMarked
package electsim.reports.table;

import org.jspecify.annotations.NullMarked;
