package electsim.scenarios.results;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;

/** The value that a given percentage of all values do not exceed. */
public record Percentile(BigDecimal percent) implements Comparable<Percentile> {
  public static final Percentile P50 = of(50);
  public static final Percentile P90 = of(90);
  public static final Percentile P95 = of(95);
  public static final Percentile P99 = of(99);
  public static final Percentile P999 = of(99.9);

  public Percentile {
    percent = percent.stripTrailingZeros();
  }

  public static Percentile of(double percent) {
    return new Percentile(BigDecimal.valueOf(percent));
  }

  /** The percentile that has a {@link #key}. */
  public static Optional<Percentile> ofKey(String key) {
    if (!key.matches("p\\d{1,20}")) {
      return Optional.empty();
    }
    int decimals = Math.max(0, key.length() - "p99".length());
    return Optional.of(new Percentile(new BigDecimal(key.substring(1)).movePointLeft(decimals)))
        .filter(percentile -> percentile.key().equals(key));
  }

  /** Its name in a summary, such as "p9999". That of 9.5 is "p095", since "p95" is taken. */
  public String key() {
    boolean padded = percent.scale() > 0 && percent.compareTo(BigDecimal.TEN) < 0;
    return (padded ? "p0" : "p") + percent.toPlainString().replace(".", "");
  }

  /** Its name for people, such as "p99.99". */
  public String label() {
    return "p" + percent.toPlainString();
  }

  public double share() {
    return percent.movePointLeft(2).doubleValue();
  }

  /** Its place among so many values, from 1 for the least. */
  public long rank(long count) {
    BigDecimal exact = percent.movePointLeft(2).multiply(BigDecimal.valueOf(count));
    return exact.setScale(0, RoundingMode.CEILING).longValue();
  }

  @Override
  public int compareTo(Percentile other) {
    return percent.compareTo(other.percent);
  }
}
