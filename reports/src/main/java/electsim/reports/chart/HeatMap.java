package electsim.reports.chart;

import electsim.reports.chart.Key.Symbol;
import java.awt.BasicStroke;
import java.awt.Color;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import org.jfree.chart.annotations.XYBoxAnnotation;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.ui.TextAnchor;

/**
 * One figure over a grid, darker where it is larger. Cells show their numbers if these fit, and
 * otherwise a legend explains the shades.
 */
public final class HeatMap extends Chart {
  private static final Pen BEYOND_LIMIT = Pen.solid(Color.BLACK);
  private static final int LEGEND_STEPS = 5;

  private record Cell(int column, int row, Pen pen, double value) {}

  private final Scale columns;
  private final Scale rows;
  private final Scale values;
  private final List<Cell> cells = new ArrayList<>();

  /** Makes an empty map. The columns and the rows are {@linkplain Scale#named named} scales. */
  public HeatMap(String title, String note, Scale columns, Scale rows, Scale values) {
    super(title, note);
    this.columns = columns;
    this.rows = rows;
    this.values = values;
  }

  /** Fills a cell with a shade of the pen's colour. Row 0 is at the top. */
  public void addCell(int column, int row, Pen pen, double value) {
    if (!Double.isNaN(value)) {
      cells.add(new Cell(column, row, pen, value));
    }
  }

  @Override
  Body body(double width) {
    XYPlot plot =
        new XYPlot(
            null,
            LabelledAxis.named(columns, Math.max(50, cellWidth(width) - 12))
                .bare()
                .within(width - 80),
            rowAxis(width).within(height() - 20),
            new XYLineAndShapeRenderer());
    plot.getRangeAxis().setInverted(true);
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
        String text = values.format(cell.value());
        plot.addAnnotation(
            Lettering.at(x, y, text, Lettering.SMALL, inkOn(shade), TextAnchor.CENTER));
      }
    }
    return new Body(plot, height());
  }

  @Override
  List<Key> keys(double width) {
    if (numbersFit(width)) {
      return List.of();
    }
    Pen pen =
        cells.stream().map(Cell::pen).distinct().count() == 1 ? cells.get(0).pen() : Pen.NEUTRAL;
    Ruler ruler = ruler();
    double[] known = known().sorted().toArray();
    List<Key> keys = new ArrayList<>();
    for (int step = 0; step < LEGEND_STEPS && known.length > 0; step++) {
      double from = ruler.position(known[0]);
      double to = ruler.position(known[known.length - 1]);
      double position = from + (to - from) * step / (LEGEND_STEPS - 1);
      double value = ruler.isLogarithmic() ? Math.pow(10, position) : position;
      keys.add(new Key(values.format(value), shade(pen, value, ruler), Symbol.BOX));
    }
    if (known.length < cells.size()) {
      keys.add(new Key(values.format(Double.POSITIVE_INFINITY), BEYOND_LIMIT, Symbol.BOX));
    }
    return keys.stream().distinct().toList();
  }

  private DoubleStream known() {
    return cells.stream().mapToDouble(Cell::value).filter(Double::isFinite);
  }

  private Ruler ruler() {
    return new Ruler(values, known(), /* fromZero= */ values.unit() == Scale.Unit.SHARE);
  }

  private static Pen shade(Pen pen, double value, Ruler ruler) {
    if (Double.isInfinite(value)) {
      return BEYOND_LIMIT;
    }
    double share = (ruler.position(value) - ruler.start()) / (ruler.end() - ruler.start());
    return pen.tinted(0.94 - 1.04 * share);
  }

  private static Color inkOn(Color shade) {
    double luma = 0.299 * shade.getRed() + 0.587 * shade.getGreen() + 0.114 * shade.getBlue();
    return luma < 135 ? Color.WHITE : Color.BLACK;
  }

  private double rowHeight() {
    return Math.min(30, 480.0 / rows.names().size());
  }

  private double height() {
    double grid = rowHeight() * rows.names().size() + 56;
    return Math.max(grid, Math.min(260, Lettering.width(rows.title(), Lettering.BODY) + 60));
  }

  private LabelledAxis rowAxis(double width) {
    return LabelledAxis.named(rows, 0.42 * width).bare();
  }

  private double cellWidth(double width) {
    double title = rows.title().isEmpty() ? 0 : 24;
    return (width - rowAxis(width).labelWidth() - title - 10) / columns.names().size();
  }

  private boolean numbersFit(double width) {
    double widest =
        cells.stream()
            .map(cell -> Lettering.width(values.format(cell.value()), Lettering.SMALL))
            .max(Comparator.naturalOrder())
            .orElse(0.0);
    return widest + 5 < cellWidth(width) && rowHeight() > Lettering.LINE_HEIGHT;
  }
}
