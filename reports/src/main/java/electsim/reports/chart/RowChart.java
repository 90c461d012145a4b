package electsim.reports.chart;

import electsim.reports.chart.Key.Symbol;
import electsim.reports.chart.LabelledAxis.Mark;
import java.awt.Color;
import java.awt.Font;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jfree.chart.plot.DatasetRenderingOrder;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.StandardXYBarPainter;
import org.jfree.chart.renderer.xy.XYBarRenderer;
import org.jfree.chart.renderer.xy.XYErrorRenderer;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.xy.XYIntervalSeries;
import org.jfree.data.xy.XYIntervalSeriesCollection;

/**
 * Labelled rows of dots or bars with their intervals, in groups, with the numbers beside them.
 * Labels too long to stand left of their rows stand above them.
 */
public final class RowChart extends Chart {
  private static final double ROW_HEIGHT = 21;
  private static final double AXIS_HEIGHT = 54;
  private static final double BAR_THICKNESS = 0.66;

  /** One piece of a stacked bar. */
  public record Part(Pen pen, double size) {}

  /** A dot, a ring, or a bar that reaches from {@code base} to its value. */
  private record Glyph(Symbol symbol, Pen pen, double base, Estimate value) {}

  private record Row(String label, boolean heading, List<Glyph> glyphs, String figures) {}

  private final Scale scale;
  private final List<Row> rows = new ArrayList<>();

  public RowChart(String title, String note, Scale scale) {
    super(title, note);
    this.scale = scale;
  }

  /** Puts a heading over the rows that follow, unless it is empty. */
  public void addGroup(String heading) {
    if (!heading.isEmpty()) {
      rows.add(new Row(heading, true, List.of(), ""));
    }
  }

  /** Adds a row that compares two figures. {@link #addKey} says which is which. */
  public void addDotAndRing(String label, Pen pen, Estimate dot, Estimate ring) {
    add(label, new Glyph(Symbol.DOT, pen, 0, dot), new Glyph(Symbol.RING, pen, 0, ring));
  }

  /** Adds a bar, or a dot if the axis turns out logarithmic, where a bar's length means nothing. */
  public void addBar(String label, Pen pen, Estimate value) {
    add(label, new Glyph(Symbol.BOX, pen, 0, value));
  }

  /** Adds a bar of several parts, for a linear scale, with {@code figures} beside it. */
  public void addStack(String label, List<Part> parts, String figures) {
    List<Glyph> glyphs = new ArrayList<>();
    double base = 0;
    for (Part part : parts) {
      glyphs.add(new Glyph(Symbol.BOX, part.pen(), base, Estimate.exactly(base + part.size())));
      base += part.size();
    }
    rows.add(new Row(label, false, glyphs, figures));
  }

  private void add(String label, Glyph... glyphs) {
    String figures =
        Stream.of(glyphs)
            .map(glyph -> scale.format(glyph.value().value()))
            .collect(Collectors.joining(" / "));
    rows.add(new Row(label, false, List.of(glyphs), figures));
  }

  @Override
  Body body(double width) {
    Stream<Estimate> values = rows.stream().flatMap(row -> row.glyphs().stream()).map(Glyph::value);
    Ruler ruler = new Ruler(scale, values.flatMapToDouble(Estimate::extent), /* fromZero= */ true);
    double figuresWidth = widest(rows.stream().map(Row::figures)) + 10;
    double labelsWidth = widest(rows.stream().filter(row -> !row.heading()).map(Row::label)) + 10;
    boolean beside = labelsWidth + figuresWidth < 0.56 * width;
    double indent = beside ? labelsWidth : 20;
    double plotWidth = width - figuresWidth - indent;

    Canvas canvas = new Canvas(ruler, plotWidth);
    List<Mark> labels = new ArrayList<>();
    List<Mark> figures = new ArrayList<>();
    double y = 0;
    for (Row row : rows) {
      if (row.heading()) {
        y += y == 0 ? 0 : 0.35;
        canvas.write(row.label(), Lettering.HEADING, y + 0.5);
        y += beside ? 1 : 0.85;
        continue;
      } else if (beside) {
        labels.add(new Mark(y + 0.5, Lettering.shorten(row.label(), Lettering.SMALL, labelsWidth)));
      } else {
        canvas.write(row.label(), Lettering.SMALL, y + 0.45);
        y += 0.7;
      }
      canvas.draw(row.glyphs(), y + 0.5);
      figures.add(new Mark(y + 0.5, row.figures()));
      y++;
    }
    double depth = Math.max(1, y) + 0.2;
    XYPlot plot = canvas.plot;
    plot.setDomainAxis(ruler.axis(plotWidth + 2 * Math.min(figuresWidth, indent)));
    plot.setRangeAxis(0, rowAxis(labels, depth, indent));
    plot.setRangeAxis(1, rowAxis(figures, depth, figuresWidth));
    plot.setRangeGridlinesVisible(false);
    return new Body(plot, depth * ROW_HEIGHT + AXIS_HEIGHT);
  }

  private static double widest(Stream<String> texts) {
    return texts.mapToDouble(text -> Lettering.width(text, Lettering.SMALL)).max().orElse(0);
  }

  private static LabelledAxis rowAxis(List<Mark> marks, double depth, double width) {
    LabelledAxis axis = new LabelledAxis("", 0, depth, List.of(marks)).bare();
    axis.setInverted(true);
    axis.setFixedDimension(width);
    return axis;
  }

  /** A plot that takes glyphs one at a time, each as a series of its own. */
  private static final class Canvas {
    private final Ruler ruler;
    private final double width;
    private final XYPlot plot = new XYPlot();
    private final XYIntervalSeriesCollection bars = new XYIntervalSeriesCollection();
    private final XYIntervalSeriesCollection dots = new XYIntervalSeriesCollection();
    private final XYBarRenderer barRenderer = new XYBarRenderer();
    private final XYErrorRenderer dotRenderer = new XYErrorRenderer();

    Canvas(Ruler ruler, double width) {
      this.ruler = ruler;
      this.width = width;
      barRenderer.setUseYInterval(true);
      barRenderer.setShadowVisible(false);
      barRenderer.setBarPainter(new StandardXYBarPainter());
      dotRenderer.setDrawYError(false);
      dotRenderer.setCapLength(0);
      dotRenderer.setErrorStroke(Key.THIN);
      dotRenderer.setUseFillPaint(true);
      plot.setDataset(0, bars);
      plot.setRenderer(0, barRenderer);
      plot.setDataset(1, dots);
      plot.setRenderer(1, dotRenderer);
      plot.setDatasetRenderingOrder(DatasetRenderingOrder.FORWARD);
    }

    void write(String text, Font font, double y) {
      double x = ruler.start() + 3 / width * (ruler.end() - ruler.start());
      String fitted = Lettering.shorten(text, font, width - 6);
      plot.addAnnotation(Lettering.at(x, y, fitted, font, Lettering.INK, TextAnchor.CENTER_LEFT));
    }

    void draw(List<Glyph> glyphs, double y) {
      List<Glyph> shown = glyphs.stream().filter(glyph -> !Double.isNaN(position(glyph))).toList();
      if (shown.size() == 2 && shown.get(1).symbol() == Symbol.RING) {
        double from = position(shown.get(0));
        double to = position(shown.get(1));
        bar(from, to, y, 0.2, shown.get(0).pen().tinted(0.75).color());
      }
      for (Glyph glyph : shown) {
        boolean isBar = glyph.symbol() == Symbol.BOX && !ruler.isLogarithmic();
        if (isBar) {
          bar(glyph.base(), position(glyph), y, BAR_THICKNESS, glyph.pen().color());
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

    private void dot(Glyph glyph, double y, boolean whiskerOnly) {
      int index = dots.getSeriesCount();
      Estimate x = ruler.position(glyph.value());
      XYIntervalSeries dot = new XYIntervalSeries(index);
      dot.add(x.value(), x.low(), x.high(), y, y, y);
      dots.addSeries(dot);
      Color color = glyph.pen().color();
      dotRenderer.setSeriesPaint(index, whiskerOnly ? Color.BLACK : color);
      dotRenderer.setSeriesFillPaint(index, glyph.symbol() == Symbol.RING ? Color.WHITE : color);
      dotRenderer.setSeriesShape(index, Key.CIRCLE);
      dotRenderer.setSeriesShapesVisible(index, !whiskerOnly);
      dotRenderer.setSeriesOutlineStroke(index, Key.THIN);
    }
  }
}
