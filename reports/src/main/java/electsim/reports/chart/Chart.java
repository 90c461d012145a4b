package electsim.reports.chart;

import electsim.reports.table.Format;
import java.awt.BasicStroke;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.ui.RectangleInsets;

/**
 * A title, a note, a legend and a plot. It can be laid out at any size, and grows as tall as its
 * text needs.
 */
public abstract sealed class Chart permits LineChart, RowChart, HeatMap {
  /** Room above a plot for half of the top tick's label. */
  static final double HEADROOM = 10;

  /** Room right of a plot for half of the last tick's label. */
  static final double OVERHANG = 22;

  private static final double PADDING = 8;

  private final String title;
  private final String note;
  private final List<Key> keys = new ArrayList<>();

  Chart(String title, String note) {
    this.title = Format.printable(title);
    this.note = Format.printable(note);
  }

  /** Lays out the plot with its axes, in the height given or else in the least that is legible. */
  abstract Box body(double width, OptionalDouble height);

  /** The points and their intervals, with a header that names their units. */
  public abstract String csv();

  public String title() {
    return title;
  }

  /** The smaller line under the title. */
  public String note() {
    return note;
  }

  /** Adds an entry to the legend, unless it has that one. */
  public void addKey(Key key) {
    if (!keys.contains(key)) {
      keys.add(key);
    }
  }

  /** Those that were added. */
  List<Key> keys() {
    return keys;
  }

  /** The entries of the legend. */
  List<Key> legend(double width) {
    return keys;
  }

  /** Lays it out. The sheet is taller than was asked if the chart's text needs that. */
  public Sheet layOut(Layout layout) {
    double room = layout.width() - 2 * PADDING;
    Box headings =
        Box.column(
            List.of(
                spaced(Lettering.TITLE.wrap(layout.title() ? title : "", room, Lettering.LEFT)),
                spaced(Lettering.NOTE.wrap(layout.note() ? note() : "", room, Lettering.LEFT)),
                Key.legend(legend(room), room)));
    OptionalDouble rest =
        layout.height() == Layout.AS_NEEDED
            ? OptionalDouble.empty()
            : OptionalDouble.of(layout.height() - 2 * PADDING - headings.height());
    Box whole = Box.column(List.of(headings, body(room, rest)));
    double needed = whole.height() + 2 * PADDING;
    double height = needed < layout.height() + 0.01 ? layout.height() : Math.ceil(needed);
    return new Sheet(
        new Box(
            layout.width(), height, (graphics, x, y) -> whole.paint(graphics, PADDING, PADDING)));
  }

  private static Box spaced(Box text) {
    return text.height() == 0 ? text : text.within(text.width(), text.height() + 3, 0, 0);
  }

  /** A plot in the style of all charts, with so much room left and right of it and its axes. */
  static Box box(XYPlot plot, double width, double height, double left, double right) {
    plot.setInsets(new RectangleInsets(HEADROOM, left, 0, right));
    plot.setAxisOffset(RectangleInsets.ZERO_INSETS);
    plot.setBackgroundPaint(null);
    plot.setOutlineVisible(false);
    plot.setDomainGridlinePaint(Lettering.GRID);
    plot.setRangeGridlinePaint(Lettering.GRID);
    plot.setDomainGridlineStroke(new BasicStroke(0.8f));
    plot.setRangeGridlineStroke(new BasicStroke(0.8f));
    return new Box(
        width,
        height,
        (graphics, x, y) ->
            plot.draw(graphics, new Rectangle2D.Double(x, y, width, height), null, null, null));
  }
}
