package electsim.experiments.availability;

import electsim.core.model.Time;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.input.Units;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * What is asked of an estimate.
 *
 * @param percent the availability that a year should reach
 */
public record Aim(double percent, long timeLimitNanos) {
  public static final String USUAL_OBJECTIVE = "99.99";
  public static final String USUAL_TIME_LIMIT = "1m";

  /** Reads a command's flags: an objective such as "99.99" or "99.99%", and a time. */
  public static Aim parse(String objective, String timeLimit, @Nullable Long trials) {
    String number = objective.strip().replaceFirst("\\s*%$", "");
    double percent = number.matches("\\d{1,3}(\\.\\d{1,12})?") ? Double.parseDouble(number) : -1;
    if (percent <= 1 || percent >= 100) {
      throw new BadInput(
          "--objective must be a percentage above 1 and below 100, such as 99.99, not "
              + objective);
    }
    long nanos = Units.parseTime("--time-limit", timeLimit);
    if (nanos == 0) {
      throw new BadInput("--time-limit must be above zero, such as 30s");
    }
    if (trials != null) {
      throw new BadInput(
          "availability runs as many trials as it needs; give --time-limit in place of --trials");
    }
    return new Aim(percent, nanos);
  }

  /** The downtime that the objective allows in a year. */
  double allowedNanos() {
    BigDecimal percentDown = BigDecimal.valueOf(100).subtract(BigDecimal.valueOf(percent));
    return percentDown.multiply(BigDecimal.valueOf(Time.LIMIT / 100)).doubleValue();
  }
}
