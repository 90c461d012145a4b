package electsim.scenarios.format;

import electsim.scenarios.input.Scalars;
import electsim.scenarios.input.Shape;
import electsim.scenarios.input.Value;
import electsim.scenarios.results.Percentile;

/** One of a scenario's {@code percentiles}. */
final class PercentileFormat {
  static final Shape<Percentile> SHAPE =
      Scalars.of(
          Shape.schemaOf("number").put("minimum", 1).put("exclusiveMaximum", 100),
          PercentileFormat::read);

  private PercentileFormat() {}

  /** Below 1 is refused, because 0.999 nearly always means 99.9. */
  private static Percentile read(Value value) {
    double percent = value.as(Scalars.NUMBER);
    if (percent < 1 || percent >= 100) {
      throw value.error("must be a percentage from 1 to below 100, such as 99.99");
    }
    return Percentile.of(percent);
  }
}
