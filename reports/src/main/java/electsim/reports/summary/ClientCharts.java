package electsim.reports.summary;

import electsim.reports.chart.LineChart;
import electsim.reports.chart.LineChart.Point;
import electsim.reports.chart.Scale;
import electsim.reports.html.Block.Figure;
import electsim.scenarios.results.Result;
import electsim.scenarios.results.WorkloadResult;
import electsim.scenarios.results.WorkloadResult.Moment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Throughput and latency over the time of a trial, and so around its faults. */
final class ClientCharts {
  private static final int MOST_PANELS = 2;

  private ClientCharts() {}

  static List<Figure> of(Outcomes outcomes) {
    List<Figure> figures = new ArrayList<>();
    for (Panel panel :
        Panel.of(outcomes.where(result -> !timeline(result).isEmpty()), MOST_PANELS)) {
      boolean writes = ClientMeasures.WRITES.occursIn(new Outcomes(panel.outcomes()));
      figures.add(
          overTime(
              panel,
              "Throughput",
              "Means over the trials.",
              Scale.number(writes ? "Writes per second" : "Reads per second").linear(),
              writes ? Moment::writesPerSecond : Moment::readsPerSecond));
      figures.add(
          overTime(
              panel,
              "Latency",
              "By when a request fell due. There is a gap where none did, or where one failed.",
              Scale.time("Mean latency"),
              moment -> moment.meanLatencyMs() == null ? Double.NaN : moment.meanLatencyMs()));
    }
    return figures;
  }

  private static Figure overTime(
      Panel panel, String subject, String note, Scale scale, ToDoubleFunction<Moment> figure) {
    LineChart chart =
        new LineChart(
            panel.title(subject + " over time"),
            note + panel.note(),
            Scale.time("Time in the trial").linear(),
            scale);
    for (Outcome outcome : panel.outcomes()) {
      chart.addCurve(
          outcome.label(),
          panel.pen(outcome),
          timeline(outcome.result()).stream()
              .map(moment -> new Point(moment.atMs(), figure.applyAsDouble(moment)))
              .toList());
    }
    if (panel.outcomes().stream().map(Outcome::faultTimesMs).distinct().count() == 1) {
      panel.outcomes().get(0).faultTimesMs().forEach(atMs -> chart.addRule("a fault begins", atMs));
    }
    return new Figure(panel.name(subject), chart);
  }

  private static List<Moment> timeline(Result result) {
    WorkloadResult workload = result.workload();
    return workload == null ? List.of() : workload.timeline();
  }
}
