package electsim.reports.chart;

import electsim.reports.chart.Key.Symbol;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.geom.Ellipse2D;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jfree.chart.plot.SeriesRenderingOrder;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.DeviationRenderer;
import org.jfree.data.xy.YIntervalSeries;
import org.jfree.data.xy.YIntervalSeriesCollection;

/**
 * One quantity against another: distributions, a figure against a swept value, a trade-off. A
 * series with an empty label stays out of the legend, and a point that is not known leaves a gap.
 */
public final class LineChart extends Chart {
  /** More dots than this would hide their line. */
  private static final int MOST_DOTS = 30;

  /** A point, whose interval is drawn as a band. */
  public record Point(double x, Estimate y) {
    public Point(double x, double y) {
      this(x, Estimate.exactly(y));
    }
  }

  private enum Style {
    CURVE,
    LINE,
    RING
  }

  private record Series(Pen pen, Style style, List<Point> points) {}

  private record Rule(String label, double x, Pen pen) {}

  private final Scale horizontal;
  private final Scale vertical;
  private final List<Series> series = new ArrayList<>();
  private final List<Rule> rules = new ArrayList<>();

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

  private void add(Key key, Style style, List<Point> points) {
    series.add(new Series(key.pen(), style, List.copyOf(points)));
    if (!key.label().isEmpty()) {
      addKey(key);
    }
  }

  @Override
  Body body(double width) {
    DoubleStream xs =
        DoubleStream.concat(points().mapToDouble(Point::x), rules.stream().mapToDouble(Rule::x));
    Ruler across = new Ruler(horizontal, xs, /* fromZero= */ false);
    Ruler up =
        new Ruler(
            vertical,
            points().map(Point::y).flatMapToDouble(Estimate::extent),
            /* fromZero= */ true);
    YIntervalSeriesCollection data = new YIntervalSeriesCollection();
    DeviationRenderer renderer = new DeviationRenderer();
    renderer.setAlpha(0.18f);
    renderer.setUseFillPaint(false);
    for (Series one : series) {
      for (List<Point> stretch : stretches(one, across, up)) {
        style(renderer, data.getSeriesCount(), one);
        data.addSeries(place(data.getSeriesCount(), stretch, across, up));
      }
    }
    double height = Math.max(270, 0.54 * width);
    XYPlot plot = new XYPlot(data, across.axis(width - 60), up.axis(height - 10), renderer);
    plot.setSeriesRenderingOrder(SeriesRenderingOrder.FORWARD);
    for (Rule rule : rules) {
      plot.addDomainMarker(
          new ValueMarker(across.position(rule.x()), rule.pen().color(), rule.pen().stroke()));
    }
    return new Body(plot, height);
  }

  private Stream<Point> points() {
    return series.stream().flatMap(one -> one.points().stream());
  }

  /** Splits a series where a point cannot be shown, so that no line or band bridges the gap. */
  private static List<List<Point>> stretches(Series series, Ruler across, Ruler up) {
    List<List<Point>> stretches = new ArrayList<>();
    List<Point> points = series.points();
    int from = 0;
    for (int i = 0; i <= points.size(); i++) {
      if (i == points.size()
          || Double.isNaN(
              across.position(points.get(i).x()) + up.position(points.get(i).y().value()))) {
        if (i > from) {
          stretches.add(points.subList(from, i));
        }
        from = i + 1;
      }
    }
    return stretches;
  }

  private static YIntervalSeries place(int index, List<Point> points, Ruler across, Ruler up) {
    YIntervalSeries placed =
        new YIntervalSeries(index, /* autoSort= */ false, /* allowDuplicateXValues= */ true);
    for (Point point : points) {
      Estimate y = up.position(point.y());
      placed.add(across.position(point.x()), y.value(), y.low(), y.high());
    }
    return placed;
  }

  private static void style(DeviationRenderer renderer, int index, Series series) {
    Style style = series.style();
    boolean ring = style == Style.RING;
    Color color = series.pen().color();
    renderer.setSeriesPaint(index, color);
    renderer.setSeriesFillPaint(index, ring ? new Color(0, /* hasalpha= */ true) : color);
    renderer.setSeriesStroke(index, series.pen().stroke());
    renderer.setSeriesLinesVisible(index, !ring);
    renderer.setSeriesShapesVisible(
        index, ring || (style == Style.LINE && series.points().size() <= MOST_DOTS));
    renderer.setSeriesShapesFilled(index, !ring);
    renderer.setSeriesOutlineStroke(index, new BasicStroke(ring ? 2 : 0.5f));
    double radius = ring ? 7 : 3;
    renderer.setSeriesShape(index, new Ellipse2D.Double(-radius, -radius, 2 * radius, 2 * radius));
  }
}
