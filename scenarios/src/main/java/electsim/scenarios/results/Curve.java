package electsim.scenarios.results;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;

/**
 * Points of a cumulative distribution, ascending: the share {@code share(i)} of all values is at
 * most {@code value(i)}. There is a point for each hundredth and, above 0.9, for each tenth of a
 * decade of the tail, out to the greatest value. With unfinished outages it ends below 1.
 */
public final class Curve {
  private final double[] shares;
  private final double[] values;

  /** Takes pairs of a share and a value. */
  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public Curve(double[][] points) {
    shares = Arrays.stream(points).mapToDouble(point -> point[0]).toArray();
    values = Arrays.stream(points).mapToDouble(point -> point[1]).toArray();
  }

  public int size() {
    return shares.length;
  }

  public double share(int index) {
    return shares[index];
  }

  public double value(int index) {
    return values[index];
  }

  @JsonValue
  double[][] points() {
    double[][] points = new double[size()][];
    Arrays.setAll(points, i -> new double[] {shares[i], values[i]});
    return points;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Curve curve
        && Arrays.equals(shares, curve.shares)
        && Arrays.equals(values, curve.values);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(shares) + Arrays.hashCode(values);
  }

  @Override
  public String toString() {
    return Arrays.deepToString(points());
  }
}
