/** What a report says of stored results: its alerts, sentences, tables and charts. */
@NullMarked
package electsim.reports.summary;

import org.jspecify.annotations.NullMarked;
