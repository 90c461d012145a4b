package electsim.reports.summary;

import electsim.reports.chart.Estimate;
import electsim.reports.chart.Scale;
import electsim.scenarios.results.Result;
import electsim.scenarios.results.Statistic;
import java.util.function.Function;

/**
 * A figure that tables and charts can show of any result.
 *
 * @param name a column's title; the scale's title is the longer one
 */
record Measure(String name, Scale scale, Function<Result, Estimate> reader) {
  static final int LEAST_FOR_P99 = 100;

  static final Measure MEDIAN =
      new Measure("median", Scale.time("Median outage"), r -> Estimates.median(r.servingMs()));
  static final Measure MEAN = meanTime("mean", "Mean outage", Result::servingMs);
  static final Measure P99 =
      new Measure("p99", Scale.time("Outage at p99"), r -> Estimates.p99(r.servingMs()));

  /** As {@link #P99}, but with no value where that would be only the longest outage. */
  static final Measure TAIL =
      new Measure(
          "p99",
          P99.scale,
          r -> r.outages() < LEAST_FOR_P99 ? Estimate.exactly(Double.NaN) : P99.reader.apply(r));

  static final Measure MAX =
      new Measure(
          "max",
          Scale.time("Longest outage"),
          r -> Estimate.exactly(Estimates.part(r.servingMs(), r.servingMs().max())));
  static final Measure DETECTED = medianTime("detected", "Median detection", Result::detectedMs);
  static final Measure ELECTED = medianTime("elected", "Median time to a win", Result::electedMs);
  static final Measure AGREED = medianTime("agreed", "Median time to agreement", Result::agreedMs);
  static final Measure ELECTION_MESSAGES =
      mean("messages", "Messages per election", Result::electionMessages);
  static final Measure ROUNDS = mean("rounds", "Rounds per election", Result::rounds);

  static final Measure LENGTH = meanTime("length", "Length of a trial", Result::simulatedMs);
  static final Measure UNAVAILABLE =
      meanTime("unavailable", "Time unavailable per trial", Result::unavailableMs);
  static final Measure SPLIT_BRAIN =
      meanTime("split brain", "Split brain per trial", Result::splitBrainMs);
  static final Measure STALE_LEADER =
      meanTime("stale leader", "Stale leader per trial", Result::staleLeaderMs);
  static final Measure LEADER_CHANGES =
      mean("new leaders", "Leader changes per trial", Result::leaderChanges);
  static final Measure NEEDLESS =
      mean("needless", "Needless elections per trial", Result::needlessElections);
  static final Measure MESSAGES = mean("messages", "Messages per trial", Result::messages);

  Estimate of(Outcome outcome) {
    return reader.apply(outcome.result());
  }

  /** Whether some result has a value above zero. */
  boolean occursIn(Outcomes outcomes) {
    return outcomes.all().stream().anyMatch(outcome -> of(outcome).value() > 0);
  }

  private static Measure mean(String name, String title, Function<Result, Statistic> figure) {
    return new Measure(name, Scale.number(title), figure.andThen(Estimates::mean));
  }

  private static Measure meanTime(String name, String title, Function<Result, Statistic> figure) {
    return new Measure(name, Scale.time(title), figure.andThen(Estimates::mean));
  }

  private static Measure medianTime(String name, String title, Function<Result, Statistic> figure) {
    return new Measure(name, Scale.time(title), figure.andThen(Estimates::median));
  }
}
