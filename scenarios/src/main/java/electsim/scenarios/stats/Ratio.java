package electsim.scenarios.stats;

import java.math.BigInteger;

/**
 * An amount per value, such as a mean or a share, from trials that each gave an amount and a number
 * of values. Its noise is judged by how the trials differ, since only they are independent. All
 * five parts are sums over the trials.
 *
 * @param products of each trial's amount and its number of values
 */
record Ratio(
    BigInteger amount,
    BigInteger count,
    BigInteger amountSquares,
    BigInteger countSquares,
    BigInteger products) {

  double value() {
    return amount.doubleValue() / count.doubleValue();
  }

  /** The variance of {@link #value} between samples, with no correction for few trials. */
  double variance() {
    BigInteger residuals =
        amountSquares
            .multiply(count.pow(2))
            .subtract(products.multiply(amount).multiply(count).shiftLeft(1))
            .add(countSquares.multiply(amount.pow(2)));
    return residuals.doubleValue() / count.pow(4).doubleValue();
  }

  /** As many trials of one size would weigh as these do (Kish's effective number). */
  double evenTrials() {
    return count.pow(2).doubleValue() / countSquares.doubleValue();
  }

  /** Half the width of Student's 95% interval, given two trials or more. */
  double margin(long trials) {
    return Margins.t(trials) * Math.sqrt(variance() * trials / (trials - 1));
  }
}
