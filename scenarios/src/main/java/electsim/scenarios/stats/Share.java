package electsim.scenarios.stats;

import electsim.scenarios.results.Interval;
import java.io.Serializable;
import java.math.BigInteger;

/** A share of things of which a trial may have any number, such as outages that miss a deadline. */
public final class Share implements Serializable {
  private static final long serialVersionUID = 1;

  private final ExactSum hitSquares = new ExactSum();
  private final ExactSum countSquares = new ExactSum();
  private final ExactSum products = new ExactSum();
  private long hits;
  private long count;

  void addTrial(long trialHits, long trialCount) {
    hits += trialHits;
    count += trialCount;
    hitSquares.addProduct(trialHits, trialHits);
    countSquares.addProduct(trialCount, trialCount);
    products.addProduct(trialHits, trialCount);
  }

  void merge(Share other) {
    hits += other.hits;
    count += other.count;
    hitSquares.merge(other.hitSquares);
    countSquares.merge(other.countSquares);
    products.merge(other.products);
  }

  long hits() {
    return hits;
  }

  boolean isEmpty() {
    return count == 0;
  }

  double value() {
    return (double) hits / count;
  }

  /** With one thing a trial, this is Wilson's interval. */
  Interval interval() {
    Ratio ratio =
        new Ratio(
            BigInteger.valueOf(hits),
            BigInteger.valueOf(count),
            hitSquares.value(),
            countSquares.value(),
            products.value());
    return interval(value(), ratio.variance(), ratio.evenTrials());
  }

  /** Wilson's interval for the share of trials in which something happened. */
  public static Interval ofTrials(double hits, long trials) {
    double share = hits / trials;
    return interval(share, share * (1 - share) / trials, (double) trials);
  }

  /** Of a share that has this variance between samples of so many trials. */
  private static Interval interval(double share, double variance, double trials) {
    return new Interval(
        Math.max(0, share - reach(share, variance, trials)),
        share + reach(1 - share, variance, trials));
  }

  /**
   * How far the truth may lie towards an end of the scale that is {@code room} away. It gets there
   * most easily if some trials, of a kind that the sample has missed, lie wholly at that end. The
   * score test for their weight w is (w room)² = z² (1 - w) (variance + w room² / trials).
   */
  private static double reach(double room, double variance, double trials) {
    if (room == 0) {
      return 0;
    }
    double unseen = Margins.Z * Margins.Z / trials;
    double seen = Margins.Z * Margins.Z * variance / (room * room);
    double root = Math.sqrt((unseen - seen) * (unseen - seen) + 4 * (1 + unseen) * seen);
    return room * (unseen - seen + root) / (2 * (1 + unseen));
  }
}
