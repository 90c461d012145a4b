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
  private static final String AXIS = "Time until a candidate has a quorum";

  /** What was read off one curve of the dissertation's plots. */
  private record Published(
      String logs, int down, double meanMs, double p999Ms, double doneByLandmark) {
    String variant() {
      return logs + " logs, " + down + " down";
    }
  }

  private static final List<Published> PUBLISHED =
      List.of(
          new Published("equal", 0, 430, 1000, 0.97),
          new Published("equal", 1, 469, 1400, 0.91),
          new Published("equal", 2, 631, 2800, 0.68),
          new Published("uneven", 0, 493, 1200, 0.97),
          new Published("uneven", 1, 550, 1700, 0.89),
          new Published("uneven", 2, 715, 2900, 0.70));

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
    List<Comparison> comparisons = new ArrayList<>();
    for (Published published : PUBLISHED) {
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
        new Gallery(List.of(tails(run, "equal"), tails(run, "uneven"))));
  }

  private static Figure tails(Run run, String logs) {
    String title = "Raft on a WAN, with " + logs + " logs";
    LineChart chart =
        new LineChart(
            title,
            "Lines are simulated. Rings are points of the published curves.",
            Scale.time(AXIS).linear(),
            Scale.share("Elections still open").logarithmic());
    for (Published published : PUBLISHED) {
      if (published.logs().equals(logs)) {
        Pen pen = Palette.nth(published.down());
        List<Point> tail =
            Estimates.tail(run.result(published.variant()).electedMs()).stream()
                .filter(point -> point.y().value() > 2e-4)
                .toList();
        chart.addCurve(published.down() + " of 5 down", pen, tail);
        chart.addRing("", pen, new Point(LANDMARK_MS, 1 - published.doneByLandmark()));
        chart.addRing("", pen, new Point(published.p999Ms(), 0.001));
      }
    }
    return new Figure(title, chart);
  }
}
