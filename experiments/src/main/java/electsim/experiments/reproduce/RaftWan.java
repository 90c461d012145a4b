package electsim.experiments.reproduce;

import electsim.reports.chart.LineChart;
import electsim.reports.chart.LineChart.Point;
import electsim.reports.chart.Palette;
import electsim.reports.chart.Pen;
import electsim.reports.chart.Scale;
import electsim.reports.html.Block.Figure;
import electsim.reports.html.Block.Gallery;
import electsim.reports.html.Block.Note;
import electsim.reports.summary.Estimates;
import electsim.scenarios.results.Statistic;
import java.util.ArrayList;
import java.util.List;

/** The wide-area study in chapter 9 of Ongaro's dissertation. */
final class RaftWan implements Experiment {
  private static final String SCENARIO = "paper/raft-wan.json";
  private static final double MEAN_TOLERANCE = 0.05;
  private static final double TAIL_TOLERANCE = 0.15;
  private static final double LANDMARK_MS = 680;
  private static final double LEAST_DRAWN = 2e-4;
  private static final String AXIS = "Time until a candidate has a quorum";

  /** What was read off one curve of the dissertation's plots. */
  private record Published(String variant, double meanMs, double p999Ms, double doneByLandmark) {
    static Published of(Measurements row) {
      return new Published(
          row.text("variant"),
          row.sample("mean_ms").mean(),
          row.sample("p999_ms").mean(),
          row.sample("share_by_680_ms").mean());
    }
  }

  @Override
  public String name() {
    return "raft-wan";
  }

  @Override
  public String title() {
    return "Raft across a wide-area network";
  }

  @Override
  public List<String> scenarios() {
    return List.of(SCENARIO);
  }

  @Override
  public Reproduction run(Lab lab) {
    Run run = lab.run(SCENARIO);
    List<Published> curves =
        Measurements.read("raft-paper/wan.csv").each().map(Published::of).toList();
    List<Comparison> comparisons = new ArrayList<>();
    for (Published published : curves) {
      String setUp = published.variant();
      Statistic simulated = run.result(setUp).electedMs();
      comparisons.add(
          Comparison.within(
              setUp, "mean electedMs", published.meanMs(), simulated.mean(), MEAN_TOLERANCE));
      comparisons.add(
          Comparison.within(
              setUp, "p99.9 electedMs", published.p999Ms(), simulated.p999(), TAIL_TOLERANCE));
    }
    return Reproduction.of(
        "published",
        comparisons,
        "Nothing is calibrated.",
        "Not calibrated: every input is the dissertation's own.",
        new Note(
            "The published figures are from Ongaro's own simulator (2014). They were read off his"
                + " plots, to about 5 ms for a mean and 100 ms for p99.9."),
        new Gallery(List.of(tails(run, curves, "equal logs"), tails(run, curves, "uneven logs"))));
  }

  private static Figure tails(Run run, List<Published> curves, String logs) {
    String title = "Raft on a WAN, with " + logs;
    LineChart chart =
        new LineChart(
            title,
            "Lines are simulated. Rings are points of the published curves.",
            Scale.time(AXIS).linear(),
            Scale.share("Elections still open").logarithmic());
    List<Published> own =
        curves.stream().filter(curve -> curve.variant().startsWith(logs)).toList();
    for (Published published : own) {
      Pen pen = Palette.nth(own.indexOf(published));
      List<Point> tail =
          Estimates.tail(run.result(published.variant()).electedMs()).stream()
              .filter(point -> point.y().value() > LEAST_DRAWN)
              .toList();
      chart.addCurve(published.variant(), pen, tail);
      chart.addRing("", pen, new Point(LANDMARK_MS, 1 - published.doneByLandmark()));
      chart.addRing("", pen, new Point(published.p999Ms(), 0.001));
    }
    return new Figure(title, chart);
  }
}
