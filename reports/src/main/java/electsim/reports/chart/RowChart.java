package electsim.reports.chart;

import electsim.reports.chart.Key.Symbol;
import electsim.scenarios.results.Csv;
import java.awt.BasicStroke;
import java.awt.Color;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jfree.chart.plot.DatasetRenderingOrder;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.StandardXYBarPainter;
import org.jfree.chart.renderer.xy.XYBarRenderer;
import org.jfree.chart.renderer.xy.XYErrorRenderer;
import org.jfree.chart.ui.Layer;
import org.jfree.data.xy.XYIntervalSeries;
import org.jfree.data.xy.XYIntervalSeriesCollection;
import org.jspecify.annotations.Nullable;

/**
 * Labelled rows of dots or bars with their intervals, in groups, with the numbers beside them.
 * Labels too long for two lines left of their rows stand above them.
 */
public final class RowChart extends Chart {
  private static final double BAR_THICKNESS = 13;
  private static final double USUAL_GAP = 7;
  private static final double LEAST_GAP = 1;
  private static final double MARGIN = 8;
  private static final double LEAST_SPAN = 0.008;
  private static final double PALE = 0.72;

  /** One piece of a stacked bar. The legend's boxes name the pieces, in order. */
  public record Part(Pen pen, double size) {}

  /** A dot, a ring, or a bar that reaches from {@code base} to its value. */
  private record Glyph(Symbol symbol, Pen pen, double base, Estimate value) {}

  /** A number of a row, as the CSV has it. */
  private record Datum(String name, Estimate value) {}

  private record Row(
      String heading, String label, List<Glyph> glyphs, List<Datum> data, String figures) {}

  private final Scale scale;
  private final List<Row> rows = new ArrayList<>();
  private String heading = "";

  public RowChart(String title, String note, Scale scale) {
    super(title, note);
    this.scale = scale;
  }

  /** Puts a heading over the rows that follow, unless it is empty. */
  public void addGroup(String heading) {
    this.heading = heading;
  }

  /** Adds a row that compares two figures. The keys that were added first say which is which. */
  public void addDotAndRing(String label, Pen pen, Estimate dot, Estimate ring) {
    add(label, new Glyph(Symbol.DOT, pen, 0, dot), new Glyph(Symbol.RING, pen, 0, ring));
  }

  /** Adds a bar, or a dot if the axis turns out logarithmic, where a bar's length means nothing. */
  public void addBar(String label, Pen pen, Estimate value) {
    Glyph bar = new Glyph(Symbol.BOX, pen, 0, value);
    String figure = scale.format(value.value());
    rows.add(new Row(heading, label, List.of(bar), List.of(new Datum("", value)), figure));
  }

  /** Adds a bar of several parts, for a linear scale, with {@code figures} beside it. */
  public void addStack(String label, List<Part> parts, String figures) {
    List<Glyph> glyphs = new ArrayList<>();
    List<Datum> data = new ArrayList<>();
    double base = 0;
    for (Part part : parts) {
      data.add(new Datum(name(Symbol.BOX, glyphs.size()), Estimate.exactly(part.size())));
      glyphs.add(new Glyph(Symbol.BOX, part.pen(), base, Estimate.exactly(base + part.size())));
      base += part.size();
    }
    rows.add(new Row(heading, label, glyphs, data, figures));
  }

  /** Adds a bar from one value to another, for a linear scale, with {@code figures} beside it. */
  public void addSpan(String label, Pen pen, double from, double to, String figures) {
    Glyph bar = new Glyph(Symbol.SPAN, pen, from, Estimate.exactly(to));
    List<Datum> ends =
        List.of(new Datum("from", Estimate.exactly(from)), new Datum("to", bar.value()));
    rows.add(new Row(heading, label, List.of(bar), ends, figures));
  }

  private void add(String label, Glyph... glyphs) {
    String figures =
        Stream.of(glyphs)
            .filter(glyph -> glyph.symbol() == Symbol.DOT || !Double.isNaN(glyph.value().value()))
            .map(glyph -> scale.format(glyph.value().value()))
            .collect(Collectors.joining(" / "));
    List<Datum> data =
        Stream.of(glyphs).map(glyph -> new Datum(name(glyph.symbol(), 0), glyph.value())).toList();
    rows.add(new Row(heading, label, List.of(glyphs), data, figures));
  }

  private String name(Symbol symbol, int index) {
    Stream<Key> alike = keys().stream().filter(key -> key.symbol() == symbol);
    return alike.skip(index).findFirst().map(Key::label).orElse("");
  }

  @Override
  public String csv() {
    Points points = new Points(List.of("group", "label", "figure"), scale);
    for (Row row : rows) {
      for (Datum datum : row.data()) {
        points.add(
            Stream.of(row.heading(), row.label(), datum.name()).map(Csv::text).toList(),
            datum.value());
      }
    }
    return points.toString();
  }

  /** Explains the pale bars and the whiskers too, if any are drawn. */
  @Override
  List<Key> legend(double width) {
    List<Key> legend = new ArrayList<>(keys());
    Ruler ruler = ruler();
    if (glyphs()
        .noneMatch(each -> each.symbol() == Symbol.RING && !Double.isNaN(each.value().value()))) {
      legend.removeIf(key -> key.symbol() == Symbol.RING);
    }
    if (rows.stream().anyMatch(row -> hasSpan(row, ruler))) {
      String span = name(Symbol.DOT, 0) + " to " + name(Symbol.RING, 0);
      legend.add(new Key(span, Pen.NEUTRAL.tinted(PALE), Symbol.SPAN));
    }
    if (values().map(ruler::position).anyMatch(place -> place.low() < place.high())) {
      legend.add(new Key("95% confidence interval", Pen.solid(Lettering.INK), Symbol.WHISKER));
    }
    return legend;
  }

  private static boolean hasSpan(Row row, Ruler ruler) {
    return row.glyphs().stream().anyMatch(glyph -> glyph.symbol() == Symbol.RING)
        && row.glyphs().stream()
            .noneMatch(glyph -> Double.isNaN(ruler.position(glyph.value().value())));
  }

  private Stream<Estimate> values() {
    return glyphs().map(Glyph::value);
  }

  private Stream<Glyph> glyphs() {
    return rows.stream().flatMap(row -> row.glyphs().stream());
  }

  private Ruler ruler() {
    return new Ruler(scale, values().flatMapToDouble(Estimate::extent), /* fromZero= */ true);
  }

  /** A row's words, and how far below their top its marks stand. */
  private record Strip(Box words, double middle) {}

  @Override
  Box body(double width, OptionalDouble height) {
    double right = Math.min(widest(rows.stream().map(Row::figures)), 0.4 * width) + MARGIN;
    double room = 0.56 * width - right - MARGIN;
    List<Box> labels =
        rows.stream()
            .map(row -> Lettering.SMALL.wrap(row.label(), Math.max(room, 50), Lettering.RIGHT))
            .toList();
    boolean beside =
        labels.stream().allMatch(label -> label.height() <= 2 * Lettering.SMALL.lineHeight());
    double left = Math.max(beside ? Box.column(labels).width() + MARGIN : 0, OVERHANG);
    right = Math.max(right, OVERHANG);
    List<Strip> strips = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      strips.add(strip(i, beside ? labels.get(i) : null, width, left, right));
    }
    Ruler ruler = ruler();
    LabelledAxis axis = ruler.axis(width - Math.abs(left - right));
    double fixed =
        HEADROOM + axis.depth() + strips.stream().mapToDouble(each -> each.words().height()).sum();
    int gaps = Math.max(1, rows.size());
    double gap =
        height.isEmpty() ? USUAL_GAP : Math.max(LEAST_GAP, (height.getAsDouble() - fixed) / gaps);

    Canvas canvas = new Canvas(ruler);
    List<Box> words = new ArrayList<>(List.of(Box.gap(0, HEADROOM)));
    double y = 0;
    for (int i = 0; i < rows.size(); i++) {
      Box text = strips.get(i).words();
      words.add(text.within(width, text.height() + gap, 0, 0.5));
      canvas.draw(rows.get(i), y + gap / 2 + strips.get(i).middle());
      y += text.height() + gap;
    }
    Box plot = box(canvas.plot(axis, Math.max(y, gap)), width, fixed + gaps * gap, left, right);
    return new Box(
        width,
        plot.height(),
        (graphics, x, top) -> {
          plot.paint(graphics, x, top);
          Box.column(words).paint(graphics, x, top);
        });
  }

  private Strip strip(int index, @Nullable Box beside, double width, double left, double right) {
    Row row = rows.get(index);
    List<Box> above = new ArrayList<>();
    if (!row.heading().equals(index == 0 ? "" : rows.get(index - 1).heading())) {
      Box text = Lettering.HEADING.wrap(row.heading(), width - left - 3, Lettering.LEFT);
      above.add(Box.gap(0, index == 0 ? 0 : USUAL_GAP));
      above.add(Box.row(List.of(Box.gap(left + 3, text.height() + 4), text)));
    }
    if (beside == null) {
      Box text = Lettering.SMALL.wrap(row.label(), width - left - 3, Lettering.LEFT);
      above.add(Box.row(List.of(Box.gap(left + 3, text.height() + 1), text)));
    }
    Box figures = Lettering.SMALL.wrap(row.figures(), right - MARGIN + 0.01, Lettering.LEFT);
    Box label = beside == null ? Box.gap(0, 0) : beside;
    double height =
        Math.max(Lettering.SMALL.lineHeight(), Math.max(label.height(), figures.height()));
    double middle = Box.column(above).height() + height / 2;
    above.add(
        Box.row(
            List.of(
                label.within(left - MARGIN, height, 1, 0.5),
                Box.gap(width - left - right + 2 * MARGIN, 0),
                figures.within(figures.width(), height, 0, 0.5))));
    return new Strip(Box.column(above), middle);
  }

  private static double widest(Stream<String> texts) {
    return texts.map(Lettering.SMALL::line).mapToDouble(Box::width).max().orElse(0);
  }

  /** A plot that takes glyphs one at a time, each as a series of its own. Its y is in pixels. */
  private static final class Canvas {
    private final Ruler ruler;
    private final XYIntervalSeriesCollection bars = new XYIntervalSeriesCollection();
    private final XYIntervalSeriesCollection dots = new XYIntervalSeriesCollection();
    private final List<Double> middles = new ArrayList<>();
    private final XYBarRenderer barRenderer = new XYBarRenderer();
    private final XYErrorRenderer dotRenderer = new XYErrorRenderer();

    Canvas(Ruler ruler) {
      this.ruler = ruler;
      barRenderer.setUseYInterval(true);
      barRenderer.setShadowVisible(false);
      barRenderer.setBarPainter(new StandardXYBarPainter());
      dotRenderer.setDrawYError(false);
      dotRenderer.setCapLength(Key.WHISKER_CAP);
      dotRenderer.setErrorStroke(Marker.EDGE);
      dotRenderer.setErrorPaint(Lettering.INK);
      dotRenderer.setUseFillPaint(true);
    }

    XYPlot plot(LabelledAxis axis, double depth) {
      LabelledAxis down = new LabelledAxis(Box.gap(0, 0), 0, depth, List.of(List.of())).bare();
      down.setInverted(true);
      down.setVisible(false);
      XYPlot plot = new XYPlot(bars, axis, down, barRenderer);
      plot.setDataset(1, dots);
      plot.setRenderer(1, dotRenderer);
      plot.setDatasetRenderingOrder(DatasetRenderingOrder.FORWARD);
      // A line leads the eye from a label to its marks.
      middles.forEach(
          y ->
              plot.addRangeMarker(
                  new ValueMarker(y, Lettering.GRID, new BasicStroke(0.8f)), Layer.BACKGROUND));
      return plot;
    }

    void draw(Row row, double y) {
      List<Glyph> glyphs = row.glyphs();
      middles.add(y);
      if (hasSpan(row, ruler)) {
        Color pale = glyphs.get(0).pen().tinted(PALE).color();
        bar(position(glyphs.get(0)), position(glyphs.get(1)), y, Key.SPAN_THICKNESS, pale);
      }
      for (Glyph glyph : glyphs.stream().filter(each -> !Double.isNaN(position(each))).toList()) {
        boolean isSpan = glyph.symbol() == Symbol.SPAN;
        boolean isBar = isSpan || (glyph.symbol() == Symbol.BOX && !ruler.isLogarithmic());
        if (isBar) {
          // However brief a span is, it stays visible.
          double least = glyph.base() + LEAST_SPAN * (ruler.end() - ruler.start());
          bar(
              glyph.base(),
              isSpan ? Math.max(position(glyph), least) : position(glyph),
              y,
              BAR_THICKNESS,
              glyph.pen().color());
        }
        if (!isBar || glyph.value().low() < glyph.value().high()) {
          dot(glyph, y, /* whiskerOnly= */ isBar);
        }
      }
    }

    private double position(Glyph glyph) {
      return ruler.position(glyph.value().value());
    }

    private void bar(double from, double to, double y, double thickness, Color color) {
      int index = bars.getSeriesCount();
      XYIntervalSeries bar = new XYIntervalSeries(index);
      bar.add(to, Math.min(from, to), Math.max(from, to), y, y - thickness / 2, y + thickness / 2);
      bars.addSeries(bar);
      barRenderer.setSeriesPaint(index, color);
    }

    /** Later series lie under earlier ones, so a ring goes round a dot at the same place. */
    private void dot(Glyph glyph, double y, boolean whiskerOnly) {
      int index = dots.getSeriesCount();
      Estimate x = ruler.position(glyph.value());
      XYIntervalSeries dot = new XYIntervalSeries(index);
      dot.add(x.value(), x.low(), x.high(), y, y, y);
      dots.addSeries(dot);
      Color color = glyph.pen().color();
      boolean ring = glyph.symbol() == Symbol.RING;
      dotRenderer.setSeriesPaint(index, color);
      dotRenderer.setSeriesFillPaint(index, ring ? Color.WHITE : color);
      dotRenderer.setSeriesShape(
          index, ring ? Marker.circle(Key.RING_RADIUS) : Marker.CIRCLE.shape());
      dotRenderer.setSeriesShapesVisible(index, !whiskerOnly);
      dotRenderer.setSeriesOutlineStroke(index, Marker.EDGE);
    }
  }
}
