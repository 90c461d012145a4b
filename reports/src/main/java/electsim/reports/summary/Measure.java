package electsim.reports.summary;

import static java.util.Comparator.comparingDouble;

import electsim.core.result.Violation;
import electsim.reports.chart.Estimate;
import electsim.reports.chart.Scale;
import electsim.scenarios.results.Percentile;
import electsim.scenarios.results.Result;
import electsim.scenarios.results.Statistic;
import electsim.scenarios.stats.StoredIntervals;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/**
 * A figure that tables and charts can show of any result.
 *
 * @param name a column's title; the scale's title is the longer one
 */
record Measure(String name, Scale scale, Function<Result, Reading> reader) {
  static final int LEAST_FOR_P99 = 100;

  /** Of the {@linkplain Result#headline time without service}. */
  static final Measure MEDIAN = medianTime("median", "Median outage", Result::headline);

  /** Its p99, with no value where that would be only the longest. */
  static final Measure TAIL = tail(Percentile.P99, Result::headline);

  static final Measure DETECTED = medianTime("detected", "Median detection", Result::detectedMs);
  static final Measure ELECTED = medianTime("elected", "Median time to a win", Result::electedMs);
  static final Measure SERVING =
      medianTime("serving", "Median time without a leader", Result::servingMs);
  static final Measure AGREED = medianTime("agreed", "Median time to agreement", Result::agreedMs);
  static final Measure ELECTION_MESSAGES =
      mean("messages", Scale.number("Messages per election"), Result::electionMessages);
  static final Measure ROUNDS = mean("rounds", Scale.number("Rounds per election"), Result::rounds);
  static final Measure LATE_OUTAGES =
      new Measure(
          "outages that miss it", Scale.share("Outages past the deadline"), Measure::lateOutages);

  static final Measure INTERRUPTED =
      new Measure(
          "interrupted",
          Scale.share("Trials with an outage"),
          r -> Reading.ofTrials(Reading.trials(r.servingMs(), r.trials()), r.trials()));

  /** Only a trial's last outage can be unfinished. */
  static final Measure UNRECOVERED =
      new Measure(
          "unrecovered",
          Scale.share("Trials that never recover"),
          r -> Reading.ofTrials(r.unfinished(), r.trials()));

  static final Measure COMPLETED =
      new Measure(
          "completed",
          Scale.share("Trials that complete the procedure"),
          r ->
              r.procedure() == null
                  ? Reading.NONE
                  : Reading.ofTrials(r.procedure().completed(), r.trials()));
  static final Measure PROCEDURE =
      new Measure(
          "takes",
          Scale.time("Median time for the procedure"),
          r ->
              r.procedure() == null
                  ? Reading.NONE
                  : Reading.percentile(r.procedure().durationMs(), Percentile.P50, r.trials()));

  static final Measure LENGTH =
      mean("length", Scale.time("Length of a trial"), Result::simulatedMs);
  static final Measure UNAVAILABLE =
      mean("unavailable", Scale.time("Time unavailable per trial"), Result::unavailableMs);
  static final Measure SPLIT_BRAIN =
      mean("split brain", Scale.time("Split brain per trial"), Result::splitBrainMs);
  static final Measure STALE_LEADER =
      mean("stale leader", Scale.time("Stale leader per trial"), Result::staleLeaderMs);
  static final Measure LEADER_CHANGES =
      mean("new leaders", Scale.number("Leader changes per trial"), Result::leaderChanges);
  static final Measure NEEDLESS =
      mean("needless", Scale.number("Needless elections per trial"), Result::needlessElections);
  static final Measure MESSAGES =
      mean("messages", Scale.number("Messages per trial"), Result::messages);

  Estimate of(Outcome outcome) {
    return reader.apply(outcome.result()).estimate();
  }

  String format(Outcome outcome) {
    return scale.format(of(outcome).value());
  }

  /** Whether some result has a value above zero. */
  boolean occursIn(Outcomes outcomes) {
    return outcomes.all().stream().anyMatch(outcome -> of(outcome).value() > 0);
  }

  /** Whether some result has a value at all. */
  boolean appliesIn(Outcomes outcomes) {
    return outcomes.all().stream().anyMatch(outcome -> !Double.isNaN(of(outcome).value()));
  }

  Difference compare(Outcome one, Outcome other) {
    return Difference.between(
        reader.apply(one.result()), reader.apply(other.result()), scale, Difference.LEVEL);
  }

  /**
   * The most notable answer for the least or the greatest of the results against any other. It
   * allows for the number of pairs from which those were picked, and skips results with no value.
   */
  Difference across(List<Outcome> outcomes) {
    List<Reading> readings =
        outcomes.stream()
            .map(outcome -> reader.apply(outcome.result()))
            .filter(reading -> !Double.isNaN(reading.value()))
            .sorted(comparingDouble(Reading::value))
            .toList();
    int last = readings.size() - 1;
    double level = Difference.LEVEL / Math.max(1, last * (last + 1L) / 2);
    Difference most = Difference.SAME;
    for (int i = 0; i < last && most != Difference.DIFFERS; i++) {
      Difference down = Difference.between(readings.get(i), readings.get(last), scale, level);
      Difference up = Difference.between(readings.get(0), readings.get(last - i), scale, level);
      most = Collections.min(List.of(most, down, up));
    }
    return most;
  }

  /** The share of trials that show it. */
  static Measure violation(Violation violation) {
    return new Measure(
        violation.words(),
        Scale.share("Trials with " + violation.words()),
        r ->
            r.violations().wasSought(violation)
                ? Reading.ofTrials(r.violations().trials(violation), r.trials())
                : Reading.NONE);
  }

  static Measure mean(String name, Scale scale, Function<Result, Statistic> figure) {
    return new Measure(name, scale, r -> Reading.mean(widened(figure, r), r.trials()));
  }

  /** A percentile of the outages' times. */
  static Measure percentile(Percentile percentile, Function<Result, Statistic> figure) {
    return new Measure(
        percentile.label(),
        Scale.time("Outage at " + percentile.label()),
        r -> Reading.percentile(widened(figure, r), percentile, r.trials()));
  }

  /** As {@link #percentile}, but with no value where that would be only the longest. */
  static Measure tail(Percentile percentile, Function<Result, Statistic> figure) {
    Measure plain = percentile(percentile, figure);
    return new Measure(
        plain.name,
        plain.scale,
        r -> {
          long count = figure.apply(r).count();
          return percentile.rank(count) == count ? Reading.NONE : plain.reader.apply(r);
        });
  }

  static Measure max(Function<Result, Statistic> figure) {
    return new Measure(
        "max",
        Scale.time("Longest outage"),
        figure.andThen(times -> Reading.exactly(Estimates.part(times, times.max()))));
  }

  static Measure medianTime(String name, String title, Function<Result, Statistic> figure) {
    return new Measure(name, Scale.time(title), percentile(Percentile.P50, figure).reader);
  }

  private static Statistic widened(Function<Result, Statistic> figure, Result result) {
    return StoredIntervals.widen(figure.apply(result), result);
  }

  private static Reading lateOutages(Result result) {
    Result.Deadline deadline = result.deadline();
    if (deadline == null || deadline.share() == null || deadline.ci95() == null) {
      return Reading.NONE;
    }
    return Reading.share(
        deadline.share(),
        StoredIntervals.widen(deadline.share(), deadline.ci95(), result),
        Math.min(result.trials(), result.outages()));
  }
}
