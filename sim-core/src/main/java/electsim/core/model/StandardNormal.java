package electsim.core.model;

/** The standard normal quantile, by Acklam's rational approximation (relative error 1.2e-9). */
final class StandardNormal {
  private static final double TAIL = 0.02425;
  private static final double[] CENTRE_NUMERATOR = {
    -39.69683028665376, 220.9460984245205, -275.9285104469687,
    138.357751867269, -30.66479806614716, 2.506628277459239
  };
  private static final double[] CENTRE_DENOMINATOR = {
    -54.47609879822406,
    161.5858368580409,
    -155.6989798598866,
    66.80131188771972,
    -13.28068155288572,
    1
  };
  private static final double[] TAIL_NUMERATOR = {
    -0.007784894002430293, -0.3223964580411365, -2.400758277161838,
    -2.549732539343734, 4.374664141464968, 2.938163982698783
  };
  private static final double[] TAIL_DENOMINATOR = {
    0.007784695709041462, 0.3224671290700398, 2.445134137142996, 3.754408661907416, 1
  };

  static final double P99 = quantile(0.99);

  private StandardNormal() {}

  static double quantile(double p) {
    if (p < TAIL) {
      return lowerTail(p);
    }
    if (p > 1 - TAIL) {
      return -lowerTail(1 - p);
    }
    double q = p - 0.5;
    return q * polynomial(CENTRE_NUMERATOR, q * q) / polynomial(CENTRE_DENOMINATOR, q * q);
  }

  private static double lowerTail(double p) {
    double q = StrictMath.sqrt(-2 * StrictMath.log(p));
    return polynomial(TAIL_NUMERATOR, q) / polynomial(TAIL_DENOMINATOR, q);
  }

  private static double polynomial(double[] coefficients, double x) {
    double sum = 0;
    for (double coefficient : coefficients) {
      sum = sum * x + coefficient;
    }
    return sum;
  }
}
