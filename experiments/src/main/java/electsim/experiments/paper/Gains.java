package electsim.experiments.paper;

import electsim.reports.chart.Estimate;
import electsim.reports.table.Format;

/** The arithmetic of comparing two means. */
final class Gains {
  private Gains() {}

  /**
   * By what share a mean differs from a baseline's. The interval takes the two as independent. They
   * share their seeds, so it errs on the wide side.
   */
  static Estimate change(Estimate baseline, Estimate other) {
    if (!baseline.isKnown() || !other.isKnown()) {
      return Estimate.exactly(Double.NaN);
    }
    double ratio = other.value() / baseline.value();
    double margin = StrictMath.hypot(margin(other), ratio * margin(baseline)) / baseline.value();
    return new Estimate(ratio - 1, ratio - 1 - margin, ratio - 1 + margin);
  }

  private static double margin(Estimate mean) {
    return mean.high() - mean.value();
  }

  /** Whether its interval leaves out zero. */
  static boolean isClear(Estimate change) {
    return change.low() > 0 || change.high() < 0;
  }

  /** Whether a change is clear, and goes at least as far as the claimed one in its direction. */
  static boolean reaches(Estimate change, double claimed) {
    return isClear(change) && change.value() / claimed >= 1;
  }

  /** Why a change does not reach the claimed one; empty if it does. */
  static String shortfall(Estimate change, double claimed) {
    if (reaches(change, claimed)) {
      return "";
    }
    return !isClear(change)
        ? "no clear change"
        : change.value() / claimed > 0 ? "too small" : "worse";
  }

  /** Such as "+3.2% ± 0.4". */
  static String text(Estimate change) {
    return Double.isFinite(change.high())
        ? Format.change(change.value()) + " ± " + Format.number(tenths(100 * margin(change)))
        : Format.change(change.value());
  }

  private static double tenths(double value) {
    return Math.ceil(10 * value) / 10;
  }
}
