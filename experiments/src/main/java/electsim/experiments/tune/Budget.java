package electsim.experiments.tune;

import electsim.core.model.Time;
import electsim.reports.table.Format;
import electsim.scenarios.input.BadInput;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How many needless elections are bearable: {@code count} in each {@code per}, such as "day".
 * Reports give every rate in that unit.
 */
public record Budget(double count, String per, long perNanos) {
  private static final long DAY = 24 * Time.HOUR;
  private static final Pattern TEXT =
      Pattern.compile("(\\d*\\.?\\d+)\\s*(?:/|per |an? )\\s*(\\d*\\.?\\d+)?\\s*([a-z]+)");

  /** Reads "1/day", "2 per hour" or "1/10min". */
  public static Budget parse(String text) {
    Matcher parts = TEXT.matcher(text.strip().toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      throw refusal(text, "must be a number of elections in a time, such as 1/day or 2/hour");
    }
    double count = Double.parseDouble(parts.group(1));
    double units = parts.group(2) == null ? 1 : Double.parseDouble(parts.group(2));
    Budget budget =
        switch (parts.group(3)) {
          case "s", "sec", "second", "seconds" -> new Budget(count / units, "second", Time.SECOND);
          case "m", "min", "minute", "minutes" -> new Budget(count / units, "minute", Time.MINUTE);
          case "h", "hr", "hour", "hours" -> new Budget(count / units, "hour", Time.HOUR);
          case "d", "day", "days" -> new Budget(count / units, "day", DAY);
          case "w", "week", "weeks" -> new Budget(count / units, "week", 7 * DAY);
          case "month", "months" -> new Budget(count / units, "month", 30 * DAY);
          case "y", "year", "years" -> new Budget(count / units, "year", 365 * DAY);
          default ->
              throw refusal(text, "must be per second, minute, hour, day, week, month or year");
        };
    if (!(budget.periodNanos() >= Time.SECOND && budget.periodNanos() <= Time.LIMIT)) {
      throw refusal(
          text, "must be from 1/year to 1/second; no simulation can show that none occur");
    }
    return budget;
  }

  private static BadInput refusal(String text, String problem) {
    return new BadInput("--budget " + text + " " + problem);
  }

  /** The time in which one election is allowed. */
  double periodNanos() {
    return perNanos / count;
  }

  /** Spells a rate that is in this budget's unit, such as "0.3 per day". */
  String spell(double rate) {
    return Format.number(rate) + " per " + per;
  }
}
