package electsim.experiments.reproduce;

import electsim.core.result.Outage;
import electsim.reports.chart.LineChart;
import electsim.reports.chart.LineChart.Point;
import electsim.reports.chart.Palette;
import electsim.reports.chart.Pen;
import electsim.reports.chart.Scale;
import electsim.reports.html.Block.Figure;
import electsim.reports.html.Block.Gallery;
import electsim.reports.html.Block.Note;
import electsim.reports.summary.Estimates;
import electsim.reports.table.Format;
import electsim.scenarios.results.Result;
import electsim.scenarios.results.Statistic;
import java.util.ArrayList;
import java.util.List;

/** Figure 16 of the Raft paper, against the authors' 9,100 trials. */
final class RaftFigure16 implements Experiment {
  private static final String SCENARIO = "paper/raft-figure-16.json";
  private static final String NO_RANDOMNESS = "150-150";
  private static final double NO_RANDOMNESS_LEAST_MS = 10_000;
  private static final double FIRST_DRAWN = 0.005;

  /** A range of election timeouts, with tolerances that allow for the published trials' noise. */
  private record Series(String range, double centre, double p99, double distance) {}

  private static final List<Series> SERIES =
      List.of(
          new Series("150-151", 0.20, 0.35, 0.15),
          new Series("150-155", 0.15, 0.25, 0.15),
          new Series("150-175", 0.06, 0.20, 0.07),
          new Series("150-200", 0.05, 0.20, 0.07),
          new Series("150-300", 0.05, 0.25, 0.09),
          new Series("100-200", 0.06, 0.20, 0.10),
          new Series("50-100", 0.08, 0.20, 0.12),
          new Series("25-50", 0.08, 0.20, 0.13),
          new Series("12-24", 0.10, 0.20, 0.17));

  @Override
  public String name() {
    return "raft-figure-16";
  }

  @Override
  public String title() {
    return "Figure 16 of the Raft paper";
  }

  @Override
  public List<String> scenarios() {
    return List.of(SCENARIO);
  }

  @Override
  public Reproduction run(Lab lab) {
    Run run = lab.run(SCENARIO);
    Measurements trials = Measurements.read("raft-paper/figure-16.csv");
    Result stuck = run.result(NO_RANDOMNESS);
    List<Comparison> comparisons = new ArrayList<>();
    comparisons.add(withoutRandomness(published(trials, NO_RANDOMNESS), stuck.agreedMs()));
    SERIES.forEach(
        series -> comparisons.addAll(compare(series, published(trials, series.range()), run)));
    return Reproduction.of(
        "published",
        comparisons,
        "The latency is calibrated, and 150-150 agrees only in being slow.",
        "Calibrated: one message latency, which stands in for network and disk, was fitted to these"
            + " nine randomised series. So this is a reproduction, not a prediction.",
        new Note(
            "150-150 agrees only in taking over 10 s: without randomness the outcome depends on timing noise that the paper does not report. "
                + Format.count(stuck.unfinished())
                + " of its "
                + Format.count(stuck.trials(), "simulated trial")
                + " had no leader when they ended."),
        new Note("The trials are Ongaro and Ousterhout's (2014), as published by Heidi Howard."),
        new Gallery(
            List.of(
                overlay(
                    "Raft, Figure 16: more randomness",
                    run,
                    trials,
                    "150-150",
                    "150-151",
                    "150-155",
                    "150-175",
                    "150-200",
                    "150-300"),
                overlay(
                    "Raft, Figure 16: shorter timeouts",
                    run,
                    trials,
                    "12-24",
                    "25-50",
                    "50-100",
                    "100-200",
                    "150-300"))));
  }

  private static Sample published(Measurements trials, String range) {
    return trials.where("timeout_range_ms", range).sample("downtime_ms");
  }

  private static List<Comparison> compare(Series series, Sample published, Run run) {
    Result result = run.result(series.range());
    Statistic simulated = result.agreedMs();
    String setUp = series.range() + " ms";
    return List.of(
        Comparison.within(
            setUp, "mean agreedMs", published.mean(), simulated.mean(), series.centre()),
        Comparison.within(
            setUp, "median agreedMs", published.percentile(50), simulated.p50(), series.centre()),
        Comparison.within(
            setUp, "p99 agreedMs", published.percentile(99), simulated.p99(), series.p99()),
        Comparison.distance(
            setUp, published, run.sample(result, Outage::agreedNanos), series.distance()));
  }

  private static Comparison withoutRandomness(Sample published, Statistic simulated) {
    return new Comparison(
        NO_RANDOMNESS + " ms",
        "median agreedMs",
        published.percentile(50),
        simulated.p50(),
        null,
        "over " + Format.number(NO_RANDOMNESS_LEAST_MS),
        Estimates.median(simulated).value() > NO_RANDOMNESS_LEAST_MS);
  }

  private static Figure overlay(String title, Run run, Measurements trials, String... ranges) {
    LineChart chart =
        new LineChart(
            title,
            "By the range of the election timeout. Solid lines are simulated, dashed ones published.",
            Scale.time("Time until all know the new leader"),
            Overlay.SHARE);
    for (String range : ranges) {
      // A series has one colour in both charts.
      int index = SERIES.stream().map(Series::range).toList().indexOf(range);
      Pen pen = index < 0 ? Pen.solid(Pen.NEUTRAL.tinted(0.4).color()) : Palette.nth(index);
      // A rare second outage of a few milliseconds would double the width of the axis.
      List<Point> simulated =
          Estimates.cumulative(run.result(range).agreedMs()).stream()
              .filter(point -> point.y().value() >= FIRST_DRAWN)
              .toList();
      chart.addCurve(range + " ms", pen, simulated);
      chart.addCurve("", pen.dashed(1), published(trials, range).cumulative());
    }
    return new Figure(title, chart);
  }
}
