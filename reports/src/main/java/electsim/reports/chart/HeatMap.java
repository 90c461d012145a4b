package electsim.reports.chart;

import electsim.reports.chart.Key.Symbol;
import java.awt.BasicStroke;
import java.awt.Color;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import org.jfree.chart.annotations.XYBoxAnnotation;
import org.jfree.chart.annotations.XYTextAnnotation;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;

/**
 * One figure over a grid, darker where it is larger. Cells show their numbers if these fit, and
 * otherwise a legend explains the shades.
 */
public final class HeatMap extends Chart {
  private static final Pen BEYOND_LIMIT = Pen.solid(Color.BLACK);
  private static final int LEGEND_STEPS = 5;

  /** How dark every cell of a level map is, from 0 to 1. */
  private static final double LEVEL = 0.25;

  /** The darkest shade stands for at least so many times the palest. */
  private static final double LEAST_RATIO = 2;

  private record Cell(int column, int row, Pen pen, Estimate figure) {
    double value() {
      return figure.value();
    }
  }

  private final Scale columns;
  private final Scale rows;
  private final Scale values;
  private final List<Cell> cells = new ArrayList<>();
  private boolean level;

  /** Makes an empty map. The columns and the rows are {@linkplain Scale#named named} scales. */
  public HeatMap(String title, String note, Scale columns, Scale rows, Scale values) {
    super(title, note);
    this.columns = columns;
    this.rows = rows;
    this.values = values;
  }

  /** Fills a cell with a shade of the pen's colour. Row 0 is at the top. */
  public void addCell(int column, int row, Pen pen, Estimate figure) {
    if (!Double.isNaN(figure.value())) {
      cells.add(new Cell(column, row, pen, figure));
    }
  }

  /** Gives all cells one shade, for figures that may differ only by chance. */
  public void level() {
    level = true;
  }

  @Override
  public String csv() {
    Points points = new Points(List.of(Points.heading(rows), Points.heading(columns)), values);
    for (Cell cell : cells) {
      points.add(
          List.of(Points.cell(rows, cell.row()), Points.cell(columns, cell.column())),
          cell.figure());
    }
    return points.toString();
  }

  @Override
  Box body(double width, OptionalDouble height) {
    Box title = Lettering.BODY.wrap(columns.title(), gridWidth(width), Lettering.CENTRE);
    double room = Math.max(50, cellWidth(width) - 12);
    LabelledAxis across = LabelledAxis.named(title, columns.names(), room, Lettering.CENTRE).bare();
    LabelledAxis down = rowAxis(width);
    down.setInverted(true);
    XYPlot plot = new XYPlot(null, across, down, new XYLineAndShapeRenderer());
    plot.setDomainGridlinesVisible(false);
    plot.setRangeGridlinesVisible(false);
    Ruler ruler = ruler();
    boolean numbered = numbersFit(width);
    BasicStroke seam = new BasicStroke(numbered ? 2 : 0.3f);
    for (Cell cell : cells) {
      Color shade = shade(cell.pen(), cell.value(), ruler).color();
      double x = cell.column();
      double y = cell.row();
      // The row axis is inverted, so the lower corner has the greater y.
      plot.addAnnotation(
          new XYBoxAnnotation(x - 0.5, y + 0.5, x + 0.5, y - 0.5, seam, Color.WHITE, shade), false);
      if (numbered) {
        XYTextAnnotation number = new XYTextAnnotation(values.format(cell.value()), x, y);
        number.setFont(Lettering.SMALL.font());
        number.setPaint(inkOn(shade));
        plot.addAnnotation(number, false);
      }
    }
    int count = rows.names().size();
    double margins = HEADROOM + across.depth();
    double least = Math.max(count * (down.tallestLabel() + 3), rowTitle().width());
    double grid = height.orElse(margins + Math.min(30 * count, 480)) - margins;
    return box(plot, width, margins + Math.max(least, grid), 0, OVERHANG);
  }

  @Override
  List<Key> legend(double width) {
    if (numbersFit(width)) {
      return List.of();
    }
    Pen pen =
        cells.stream().map(Cell::pen).distinct().count() == 1 ? cells.get(0).pen() : Pen.NEUTRAL;
    Ruler ruler = ruler();
    DoubleSummaryStatistics known = known().summaryStatistics();
    List<Key> keys = new ArrayList<>();
    if (known.getCount() > 0 && level) {
      String range = values.format(known.getMin()) + " to " + values.format(known.getMax());
      keys.add(new Key(range, shade(pen, known.getMin(), ruler), Symbol.BOX));
    }
    for (int step = 0; step < LEGEND_STEPS && known.getCount() > 0 && !level; step++) {
      double from = ruler.position(known.getMin());
      double to = ruler.position(known.getMax());
      double position = from + (to - from) * step / (LEGEND_STEPS - 1);
      double value = ruler.isLogarithmic() ? Math.pow(10, position) : position;
      keys.add(new Key(values.format(value), shade(pen, value, ruler), Symbol.BOX));
    }
    if (known.getCount() < cells.size()) {
      keys.add(new Key(values.format(Double.POSITIVE_INFINITY), BEYOND_LIMIT, Symbol.BOX));
    }
    return keys.stream().distinct().toList();
  }

  private DoubleStream known() {
    return cells.stream().mapToDouble(Cell::value).filter(Double::isFinite);
  }

  /** Small differences stay small. Shares of a row are pale where they are about even. */
  private Ruler ruler() {
    boolean shares = values.unit() == Scale.Unit.SHARE;
    double reach =
        shares ? Math.min(1, 5.0 / columns.names().size()) : LEAST_RATIO * known().min().orElse(1);
    return new Ruler(values, DoubleStream.concat(known(), DoubleStream.of(reach)), shares);
  }

  private Pen shade(Pen pen, double value, Ruler ruler) {
    if (Double.isInfinite(value)) {
      return BEYOND_LIMIT;
    }
    double share = (ruler.position(value) - ruler.start()) / (ruler.end() - ruler.start());
    return pen.tinted(0.94 - 1.04 * (level ? LEVEL : share));
  }

  private static Color inkOn(Color shade) {
    double luma = 0.299 * shade.getRed() + 0.587 * shade.getGreen() + 0.114 * shade.getBlue();
    return luma < 135 ? Color.WHITE : Color.BLACK;
  }

  private Box rowTitle() {
    return Lettering.BODY.wrap(rows.title(), 180, Lettering.CENTRE);
  }

  private LabelledAxis rowAxis(double width) {
    double room = Math.max(50, 0.42 * width - rowTitle().height());
    return LabelledAxis.named(rowTitle(), rows.names(), room, Lettering.RIGHT).bare();
  }

  private double gridWidth(double width) {
    return width - rowAxis(width).breadth() - OVERHANG;
  }

  private double cellWidth(double width) {
    return gridWidth(width) / columns.names().size();
  }

  private boolean numbersFit(double width) {
    double room = cellWidth(width) - 5;
    return cells.stream()
        .allMatch(cell -> Lettering.SMALL.width(values.format(cell.value())) < room);
  }
}
