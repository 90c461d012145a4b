package electsim.reports.chart;

import electsim.reports.table.Format;
import java.util.stream.DoubleStream;

/**
 * A figure and its 95% confidence interval. As in {@link Format}, infinity is a value beyond the
 * limit of the simulation, and NaN is one that does not apply.
 */
public record Estimate(double value, double low, double high) {
  /** A figure with no interval. */
  public static Estimate exactly(double value) {
    return new Estimate(value, value, value);
  }

  public boolean isKnown() {
    return Double.isFinite(value);
  }

  /** What an axis has to hold. A bound at or below zero must not rule out a logarithmic one. */
  DoubleStream extent() {
    return isKnown() && Double.isFinite(high)
        ? DoubleStream.of(value, value > 0 && low <= 0 ? value : low, high)
        : DoubleStream.of(value);
  }
}
