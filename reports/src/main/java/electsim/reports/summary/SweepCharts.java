package electsim.reports.summary;

import static java.util.Comparator.comparingDouble;

import electsim.reports.chart.Estimate;
import electsim.reports.chart.HeatMap;
import electsim.reports.chart.LineChart;
import electsim.reports.chart.LineChart.Point;
import electsim.reports.chart.Pen;
import electsim.reports.html.Block.Figure;
import electsim.reports.table.Format;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Figures against each swept value, and heat maps over the first two. Other values are held. */
final class SweepCharts {
  private static final int MOST_LINE_CHARTS = 8;
  private static final int MOST_HEAT_MAPS = Panel.MOST_CURVES;
  private static final int MOST_POINTS = 100;
  private static final int MOST_CELLS_A_SIDE = 20;

  private final Outcomes outcomes;
  private final List<SweptAxis> axes;
  private final List<Measure> measures;
  private final List<Figure> figures = new ArrayList<>();
  private int leftOut;

  /**
   * Makes the charts.
   *
   * @param bounded whether to stop at as many as suit a page
   */
  SweepCharts(Outcomes outcomes, boolean bounded) {
    this.outcomes = outcomes;
    this.axes =
        outcomes.all().stream()
            .flatMap(outcome -> outcome.point().keySet().stream())
            .distinct()
            .map(path -> SweptAxis.of(path, outcomes).thinned(MOST_POINTS))
            .filter(axis -> axis.size() > 1)
            .toList();
    this.measures =
        Stream.of(
                List.of(Measure.MEDIAN, Measure.TAIL),
                ClientMeasures.CHARTED,
                outcomes.isEventful() ? List.of(Measure.UNAVAILABLE) : List.<Measure>of(),
                List.of(Measure.NEEDLESS, Measure.ELECTION_MESSAGES))
            .flatMap(List::stream)
            .filter(measure -> measure.occursIn(outcomes))
            .toList();
    addLineCharts(bounded ? MOST_LINE_CHARTS : Integer.MAX_VALUE);
    if (axes.size() > 1 && !measures.isEmpty()) {
      addHeatMaps(
          axes.get(0).thinned(MOST_CELLS_A_SIDE),
          axes.get(1).thinned(MOST_CELLS_A_SIDE),
          measures.get(0),
          bounded ? MOST_HEAT_MAPS : Integer.MAX_VALUE);
    }
  }

  List<Figure> figures() {
    return figures;
  }

  /** How many more there would be without a bound on their number. */
  int leftOut() {
    return leftOut;
  }

  /** One figure against one axis, with a line for each algorithm or, if there is one, variant. */
  private record Plan(Measure measure, SweptAxis axis, String heading, List<List<Outcome>> lines) {
    Stream<Estimate> values() {
      return lines.stream().flatMap(List::stream).map(measure::of);
    }

    /** Whether the swept value makes a difference to any line. */
    Difference difference() {
      return Collections.min(lines.stream().map(measure::across).toList());
    }
  }

  /** If not all fit, those that show a change do, and then those that may hide one. */
  private void addLineCharts(int most) {
    boolean byVariant = outcomes.isOneAlgorithm();
    List<Plan> plans = new ArrayList<>();
    for (Measure measure : measures) {
      for (SweptAxis axis : axes) {
        Outcomes.group(slice(List.of(axis)), byVariant ? Outcome::label : Outcome::variant)
            .forEach(
                (heading, group) -> {
                  Map<String, List<Outcome>> lines =
                      Outcomes.group(group, byVariant ? Outcome::variant : Outcome::label);
                  plans.add(new Plan(measure, axis, heading, List.copyOf(lines.values())));
                });
      }
    }
    plans.removeIf(plan -> plan.values().noneMatch(Estimate::isKnown));
    if (plans.size() > most) {
      leftOut += plans.size() - most;
      IdentityHashMap<Plan, Difference> differences = new IdentityHashMap<>();
      plans.forEach(plan -> differences.put(plan, plan.difference()));
      plans.sort(Comparator.comparing(differences::get));
    }
    plans.stream().limit(most).map(this::lines).forEach(figures::add);
  }

  private Figure lines(Plan plan) {
    Measure measure = plan.measure();
    SweptAxis axis = plan.axis();
    String heading = plan.heading();
    List<List<Outcome>> lines = plan.lines();
    boolean byVariant = outcomes.isOneAlgorithm();
    int shown = Math.min(Panel.MOST_CURVES, lines.size());
    boolean gaps = plan.values().anyMatch(figure -> Double.isInfinite(figure.value()));
    String title =
        measure.scale().title()
            + " against "
            + axis.path()
            + (heading.isEmpty() ? "" : ": " + heading);
    String note =
        "Bands are 95% confidence intervals, where there are enough values for one."
            + note(List.of(axis))
            + (gaps ? " A missing point lies among outages or requests that never ended." : "")
            + (shown < lines.size() ? " Shows " + shown + " of " + lines.size() + " lines." : "");
    LineChart chart = new LineChart(title, note, axis.scale(), measure.scale());
    chart.allowPanels();
    for (int i = 0; i < shown; i++) {
      Outcome first = lines.get(i).get(0);
      Pen pen = byVariant ? first.pen().oneOf(i, shown) : first.pen();
      chart.addLine(
          byVariant ? first.variant() : first.label(),
          pen,
          lines.get(i).stream()
              .map(outcome -> new Point(axis.position(outcome), measure.of(outcome)))
              .sorted(comparingDouble(Point::x))
              .toList());
    }
    return new Figure(title, chart);
  }

  private void addHeatMaps(SweptAxis rows, SweptAxis columns, Measure measure, int most) {
    Map<String, List<Outcome>> maps =
        Outcomes.group(
            slice(List.of(rows, columns)),
            o -> o.variant().isEmpty() ? o.label() : o.label() + " (" + o.variant() + ")");
    leftOut += Math.max(0, maps.size() - most);
    for (Map.Entry<String, List<Outcome>> map : maps.entrySet().stream().limit(most).toList()) {
      Difference difference = measure.across(map.getValue());
      String shades =
          switch (difference) {
            case DIFFERS -> "Darker is more, within this chart.";
            case SAME ->
                "The cells have one shade, since they are the same within "
                    + Format.share(Difference.MARGIN)
                    + ".";
            case TOO_FEW ->
                "The cells have one shade, since there are too few trials to tell them apart.";
          };
      HeatMap chart =
          new HeatMap(
              measure.scale().title() + ": " + map.getKey(),
              shades + note(List.of(rows, columns)),
              columns.names(),
              rows.names(),
              measure.scale());
      if (difference != Difference.DIFFERS) {
        chart.level();
      }
      for (Outcome outcome : map.getValue()) {
        chart.addCell(
            columns.index(outcome), rows.index(outcome), outcome.pen(), measure.of(outcome));
      }
      figures.add(new Figure("heat map " + map.getKey(), chart));
    }
  }

  /** The outcomes at every value of the free axes, and at the first value of the others. */
  private List<Outcome> slice(List<SweptAxis> free) {
    List<SweptAxis> held = held(free);
    return outcomes.all().stream()
        .filter(outcome -> free.stream().allMatch(axis -> axis.index(outcome) >= 0))
        .filter(outcome -> held.stream().allMatch(axis -> axis.isAtFirst(outcome)))
        .toList();
  }

  private List<SweptAxis> held(List<SweptAxis> free) {
    List<String> paths = free.stream().map(SweptAxis::path).toList();
    return axes.stream().filter(axis -> !paths.contains(axis.path())).toList();
  }

  /** Says which slice a chart shows. */
  private String note(List<SweptAxis> free) {
    List<String> held = held(free).stream().map(SweptAxis::first).toList();
    return (held.isEmpty() ? "" : " With " + Format.list(held) + ".")
        + free.stream().map(SweptAxis::note).collect(Collectors.joining());
  }
}
