/**
 * Charts fit for a paper, as PNG and SVG. They know nothing of scenarios: {@link
 * electsim.reports.chart.LineChart}, {@link electsim.reports.chart.RowChart} and {@link
 * electsim.reports.chart.HeatMap} take plain numbers.
 */
@NullMarked
package electsim.reports.chart;

import org.jspecify.annotations.NullMarked;
