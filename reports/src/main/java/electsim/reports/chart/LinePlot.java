package electsim.reports.chart;

import electsim.reports.chart.LineChart.Point;
import electsim.reports.chart.LineChart.Series;
import electsim.reports.chart.LineChart.Style;
import java.awt.BasicStroke;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import org.jfree.chart.annotations.AbstractXYAnnotation;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.PlotRenderingInfo;
import org.jfree.chart.plot.SeriesRenderingOrder;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.DeviationRenderer;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.data.xy.YIntervalSeries;
import org.jfree.data.xy.YIntervalSeriesCollection;

/** Series on one pair of scales: the whole of a {@link LineChart}, or one of its panels. */
final class LinePlot {
  /** More dots than this would hide their line. */
  private static final int MOST_DOTS = 30;

  /** How many markers name a line that has none on its points. */
  private static final int MARKERS = 3;

  private final Ruler across;
  private final Ruler up;
  private final YIntervalSeriesCollection data = new YIntervalSeriesCollection();
  private final DeviationRenderer renderer = new DeviationRenderer();
  private final XYPlot plot = new XYPlot(data, null, null, renderer);

  LinePlot(Ruler across, Ruler up, List<Series> series) {
    this.across = across;
    this.up = up;
    renderer.setAlpha(0.2f);
    plot.setSeriesRenderingOrder(SeriesRenderingOrder.FORWARD);
    List<Series> bare = new ArrayList<>();
    for (Series one : series) {
      boolean dotted = one.style() != Style.CURVE && one.points().size() <= MOST_DOTS;
      stretches(one).forEach(stretch -> addLine(one, stretch));
      if (dotted) {
        addDots(one, one.points());
      } else if (one.key().pen().marker() != Marker.PLAIN && series.size() > 1) {
        bare.add(one);
      }
    }
    for (int i = 0; i < bare.size(); i++) {
      // Each has its markers at other places, in case the lines run together.
      addDots(bare.get(i), along(bare.get(i), (i + 0.5) / bare.size()));
    }
  }

  void addRule(double x, Pen pen) {
    plot.addDomainMarker(new ValueMarker(across.position(x), pen.color(), pen.stroke()));
  }

  XYPlot between(LabelledAxis horizontal, LabelledAxis vertical) {
    plot.setDomainAxis(horizontal);
    plot.setRangeAxis(vertical);
    return plot;
  }

  private boolean isShown(Point point) {
    return !Double.isNaN(across.position(point.x()) + up.position(point.y().value()));
  }

  /** Splits a series where a point cannot be shown, so that no line or band bridges the gap. */
  private List<List<Point>> stretches(Series series) {
    List<List<Point>> stretches = new ArrayList<>();
    List<Point> points = series.points();
    int from = 0;
    for (int i = 0; i <= points.size(); i++) {
      if (i == points.size() || !isShown(points.get(i))) {
        if (i > from) {
          stretches.add(points.subList(from, i));
        }
        from = i + 1;
      }
    }
    return stretches;
  }

  /** A few points that are evenly spread over a line's length, the first at {@code phase}. */
  private List<Point> along(Series series, double phase) {
    List<Point> points = series.points().stream().filter(this::isShown).toList();
    double[] reached = new double[points.size()];
    for (int i = 1; i < points.size(); i++) {
      Point from = points.get(i - 1);
      Point to = points.get(i);
      reached[i] =
          reached[i - 1]
              + Math.hypot(
                  across.distance(from.x(), to.x()), up.distance(from.y().value(), to.y().value()));
    }
    List<Point> chosen = new ArrayList<>();
    for (int i = 0; i < points.size(); i++) {
      if (reached[i] >= reached[points.size() - 1] * (chosen.size() + phase) / MARKERS
          && chosen.size() < MARKERS) {
        chosen.add(points.get(i));
      }
    }
    return chosen;
  }

  private void addLine(Series series, List<Point> points) {
    int index = data.getSeriesCount();
    YIntervalSeries line = new YIntervalSeries(index, /* autoSort= */ false, true);
    for (Point point : points) {
      Estimate y = up.position(point.y());
      line.add(across.position(point.x()), y.value(), y.low(), y.high());
    }
    data.addSeries(line);
    Pen pen = series.key().pen();
    renderer.setSeriesPaint(index, pen.color());
    renderer.setSeriesFillPaint(index, pen.color());
    renderer.setSeriesStroke(index, pen.stroke());
    renderer.setSeriesShapesVisible(index, false);
  }

  private void addDots(Series series, List<Point> points) {
    Pen pen = series.key().pen();
    boolean ring = series.style() == Style.RING;
    for (Point point : points.stream().filter(this::isShown).toList()) {
      double x = across.position(point.x());
      double y = up.position(point.y().value());
      plot.addAnnotation(new Dot(x, y, pen, ring), false);
    }
  }

  /** A marker, or a ring that leaves what is inside it to be seen. */
  private static final class Dot extends AbstractXYAnnotation {
    private static final long serialVersionUID = 1;
    private static final double RING_RADIUS = 7;

    private final double x;
    private final double y;
    private final transient Pen pen;
    private final boolean ring;

    Dot(double x, double y, Pen pen, boolean ring) {
      this.x = x;
      this.y = y;
      this.pen = pen;
      this.ring = ring;
    }

    @Override
    public void draw(
        Graphics2D graphics,
        XYPlot plot,
        Rectangle2D area,
        ValueAxis horizontal,
        ValueAxis vertical,
        int rendererIndex,
        PlotRenderingInfo info) {
      double left = horizontal.valueToJava2D(x, area, RectangleEdge.BOTTOM);
      double top = vertical.valueToJava2D(y, area, RectangleEdge.LEFT);
      Shape clip = graphics.getClip();
      // One that lies on an axis is drawn whole.
      graphics.setClip(null);
      if (ring) {
        graphics.setPaint(pen.color());
        graphics.setStroke(new BasicStroke(2));
        graphics.draw(Marker.at(left, top, Marker.circle(RING_RADIUS)));
      } else {
        pen.marker().paint(graphics, left, top, pen.color());
      }
      graphics.setClip(clip);
    }
  }
}
