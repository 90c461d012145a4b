package electsim.reports.chart;

import electsim.reports.chart.Key.Symbol;
import electsim.scenarios.results.Csv;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jfree.chart.plot.XYPlot;

/**
 * One quantity against another: distributions, a figure against a swept value, a trade-off. A
 * series with an empty label stays out of the legend, and a point that is not known leaves a gap.
 */
public final class LineChart extends Chart {
  /** Lines whose heights are further apart than this would leave the lower one's band a hair. */
  private static final double APART = 2;

  private static final double GAP = 6;
  private static final double PANEL_WIDTH = 160;
  private static final double PANEL_HEIGHT = 135;
  private static final double LEAST_PLOT_HEIGHT = 50;

  /** A point, whose interval is drawn as a band. */
  public record Point(double x, Estimate y) {
    public Point(double x, double y) {
      this(x, Estimate.exactly(y));
    }
  }

  enum Style {
    CURVE,
    LINE,
    RING
  }

  record Series(Key key, Style style, List<Point> points) {
    /** The height of its middle point. */
    OptionalDouble level() {
      double[] known =
          points.stream()
              .map(Point::y)
              .filter(Estimate::isKnown)
              .mapToDouble(Estimate::value)
              .sorted()
              .toArray();
      return known.length == 0
          ? OptionalDouble.empty()
          : OptionalDouble.of(known[known.length / 2]);
    }
  }

  private record Rule(String label, double x, Pen pen) {}

  private final Scale horizontal;
  private final Scale vertical;
  private final List<Series> series = new ArrayList<>();
  private final List<Rule> rules = new ArrayList<>();
  private boolean mayPart;

  public LineChart(String title, String note, Scale horizontal, Scale vertical) {
    super(title, note);
    this.horizontal = horizontal;
    this.vertical = vertical;
  }

  /** Adds a line through many points, in their order. */
  public void addCurve(String label, Pen pen, List<Point> points) {
    add(new Key(label, pen, Symbol.LINE), Style.CURVE, points);
  }

  /** Adds a line with a dot on each point. */
  public void addLine(String label, Pen pen, List<Point> points) {
    add(new Key(label, pen, Symbol.LINE), Style.LINE, points);
  }

  /** Draws a ring around a place of note. */
  public void addRing(String label, Pen pen, Point point) {
    add(new Key(label, pen, Symbol.RING), Style.RING, List.of(point));
  }

  /** Adds a vertical line, such as a deadline. The legend names it, so that it covers nothing. */
  public void addRule(String label, double x) {
    Pen pen =
        rules.stream()
            .filter(rule -> rule.label().equals(label))
            .map(Rule::pen)
            .findFirst()
            .orElse(Pen.NEUTRAL.dashed(2 + rules.size()));
    rules.add(new Rule(label, x, pen));
    addKey(new Key(label, pen, Symbol.LINE));
  }

  /** Gives each series a panel and a scale of its own, if their heights are far apart. */
  public void allowPanels() {
    mayPart = true;
  }

  private void add(Key key, Style style, List<Point> points) {
    series.add(new Series(key, style, List.copyOf(points)));
    if (!key.label().isEmpty()) {
      addKey(key);
    }
  }

  @Override
  public String note() {
    return hasPanels() ? ("Each panel has its own scale. " + super.note()).strip() : super.note();
  }

  @Override
  public String csv() {
    Points points = new Points(List.of("series", Points.heading(horizontal)), vertical);
    for (Series one : series) {
      for (Point point : one.points()) {
        points.add(
            List.of(Csv.text(one.key().label()), Points.cell(horizontal, point.x())), point.y());
      }
    }
    return points.toString();
  }

  /** A panel's heading names its line. */
  @Override
  List<Key> legend(double width) {
    List<Key> legend = new ArrayList<>(keys());
    if (hasPanels()) {
      series.forEach(one -> legend.remove(one.key()));
    }
    return legend;
  }

  private boolean hasPanels() {
    DoubleSummaryStatistics levels =
        series.stream().flatMapToDouble(one -> one.level().stream()).summaryStatistics();
    boolean banded = points(series).anyMatch(point -> point.y().low() < point.y().high());
    return mayPart && banded && levels.getMax() > APART * levels.getMin();
  }

  @Override
  Box body(double width, OptionalDouble height) {
    DoubleStream xs =
        DoubleStream.concat(
            points(series).mapToDouble(Point::x), rules.stream().mapToDouble(Rule::x));
    Ruler across = new Ruler(horizontal, xs, /* fromZero= */ false);
    if (hasPanels()) {
      return panels(across, width, height);
    }
    Ruler up = ruler(series, /* fromZero= */ true);
    LabelledAxis under = across.axis(width - 75);
    double margins = HEADROOM + under.depth();
    double wanted = height.orElse(margins + Math.max(220, 0.46 * width));
    double inner = Math.max(2 * LEAST_PLOT_HEIGHT, wanted - margins);
    XYPlot plot = plot(series, across, up).between(under, up.axis(inner + 2 * HEADROOM));
    return box(plot, width, margins + inner, 0, OVERHANG);
  }

  /** A grid of small plots, which share the titles of their axes. */
  private Box panels(Ruler across, double width, OptionalDouble height) {
    int rows = ceilDiv(series.size(), Math.max(1, (int) (width / PANEL_WIDTH)));
    Box side =
        Lettering.BODY.wrap(vertical.title(), rows * PANEL_HEIGHT, Lettering.CENTRE).upright();
    double room = width - side.width() - GAP;
    Box foot = Lettering.BODY.wrap(across.title(), room, Lettering.CENTRE);
    int columns = ceilDiv(series.size(), rows);
    double each = room / columns;
    List<List<Series>> grouped =
        IntStream.range(0, rows)
            .mapToObj(row -> series.stream().skip((long) row * columns).limit(columns).toList())
            .toList();
    List<Box> headings = grouped.stream().map(row -> headings(row, each)).toList();
    double fixed = Box.column(headings).height() + foot.height() + GAP;
    double least = HEADROOM + LEAST_PLOT_HEIGHT + across.untitledAxis(each - 70).depth();
    double wanted = height.isEmpty() ? PANEL_HEIGHT : (height.getAsDouble() - fixed) / rows;
    double tall = Math.max(Math.max(least, side.height() / rows), wanted);
    List<Box> grid = new ArrayList<>();
    for (int row = 0; row < rows; row++) {
      grid.add(headings.get(row));
      grid.add(
          Box.row(grouped.get(row).stream().map(one -> panel(one, across, each, tall)).toList()));
    }
    Box beside = side.within(width - room, Box.column(grid).height(), 0, 0.5);
    grid.add(foot.within(room, foot.height() + GAP, 0.5, 1));
    return Box.row(List.of(beside, Box.column(grid)));
  }

  private Box headings(List<Series> row, double each) {
    List<Box> texts = new ArrayList<>();
    for (Series one : row) {
      String words = one.key().label() + ruler(List.of(one), /* fromZero= */ false).spacingNote();
      texts.add(Lettering.HEADING.wrap(words, each - 2 * GAP, Lettering.CENTRE));
    }
    double height = Box.row(texts).height() + GAP;
    return Box.row(texts.stream().map(text -> text.within(each, height, 0.5, 1)).toList());
  }

  private Box panel(Series one, Ruler across, double width, double height) {
    Ruler up = ruler(List.of(one), /* fromZero= */ false);
    XYPlot plot =
        plot(List.of(one), across, up)
            .between(across.untitledAxis(width - 70), up.untitledAxis(height));
    return box(plot, width, height, 0, OVERHANG);
  }

  private static int ceilDiv(int dividend, int divisor) {
    return (dividend + divisor - 1) / divisor;
  }

  private LinePlot plot(List<Series> shown, Ruler across, Ruler up) {
    LinePlot plot = new LinePlot(across, up, shown);
    rules.forEach(rule -> plot.addRule(rule.x(), rule.pen()));
    return plot;
  }

  private Ruler ruler(List<Series> shown, boolean fromZero) {
    return new Ruler(
        vertical, points(shown).map(Point::y).flatMapToDouble(Estimate::extent), fromZero);
  }

  private static Stream<Point> points(List<Series> series) {
    return series.stream().flatMap(one -> one.points().stream());
  }
}
