package electsim.reports.chart;

import electsim.reports.table.Format;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.List;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.block.LengthConstraintType;
import org.jfree.chart.block.RectangleConstraint;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.title.LegendTitle;
import org.jfree.chart.title.TextTitle;
import org.jfree.chart.title.Title;
import org.jfree.chart.ui.HorizontalAlignment;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.data.Range;

/**
 * A title, a note, a legend and a plot. It can be laid out at any width, and grows as tall as its
 * text needs.
 */
public abstract sealed class Chart permits LineChart, RowChart, HeatMap {
  /** The width of a chart's files, in CSS pixels. */
  public static final int WIDTH = 600;

  private static final int PADDING = 8;

  /** Room right of the plot for half of the last tick's label. */
  private static final int OVERHANG = 22;

  private final String title;
  private final String note;
  private final List<Key> keys = new ArrayList<>();

  Chart(String title, String note) {
    this.title = Format.printable(title);
    this.note = Format.printable(note);
  }

  /** A plot, and the height that it wants with its axes. */
  record Body(XYPlot plot, double height) {}

  /** A chart laid out at one width. */
  record Sheet(JFreeChart chart, int width, int height) {
    void draw(Graphics2D graphics) {
      chart.draw(graphics, new Rectangle2D.Double(0, 0, width, height));
    }
  }

  /** Makes the plot, which has {@code width} pixels for itself and its axes. */
  abstract Body body(double width);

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

  /** The entries of the legend. */
  List<Key> keys(double width) {
    return keys;
  }

  public byte[] png() {
    return Encoders.png(layOut(WIDTH));
  }

  public String svg(int width) {
    return Encoders.svg(layOut(width));
  }

  Sheet layOut(int width) {
    double room = width - 2 * PADDING;
    Body body = body(room - OVERHANG);
    JFreeChart chart = new JFreeChart(null, Lettering.TITLE, style(body.plot()), false);
    chart.setBackgroundPaint(Color.WHITE);
    chart.setPadding(new RectangleInsets(PADDING, PADDING, PADDING, PADDING));
    chart
        .getRenderingHints()
        .put(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
    chart.setTextAntiAlias(true);

    Graphics2D gauge = new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB).createGraphics();
    gauge.addRenderingHints(chart.getRenderingHints());
    RectangleConstraint within =
        new RectangleConstraint(
            room,
            new Range(0, room),
            LengthConstraintType.RANGE,
            0,
            new Range(0, Short.MAX_VALUE),
            LengthConstraintType.RANGE);
    double height = body.height() + 2 * PADDING;
    for (Title heading : headings(room)) {
      chart.addSubtitle(heading);
      height += heading.arrange(gauge, within).getHeight();
    }
    gauge.dispose();
    return new Sheet(chart, width, (int) Math.ceil(height));
  }

  private List<Title> headings(double room) {
    List<Title> headings = new ArrayList<>();
    headings.add(text(title, Lettering.TITLE, Lettering.INK, room));
    if (!note.isEmpty()) {
      headings.add(text(note, Lettering.SMALL, Lettering.MUTED, room));
    }
    LegendItemCollection items = new LegendItemCollection();
    keys(room - OVERHANG).forEach(key -> items.add(key.item(room - 50)));
    if (items.getItemCount() > 0) {
      LegendTitle legend = new LegendTitle(() -> items);
      legend.setPosition(RectangleEdge.TOP);
      legend.setHorizontalAlignment(HorizontalAlignment.LEFT);
      legend.setItemFont(Lettering.SMALL);
      legend.setItemPaint(Lettering.INK);
      legend.setItemLabelPadding(new RectangleInsets(2, 3, 2, 12));
      legend.setPadding(4, 0, 0, 0);
      headings.add(legend);
    }
    return headings;
  }

  private static TextTitle text(String text, Font font, Color color, double room) {
    TextTitle title = new TextTitle(Lettering.shorten(text, font, 5 * room), font);
    title.setPaint(color);
    title.setHorizontalAlignment(HorizontalAlignment.LEFT);
    title.setTextAlignment(HorizontalAlignment.LEFT);
    title.setPadding(1, 0, 2, 0);
    return title;
  }

  private static XYPlot style(XYPlot plot) {
    plot.setInsets(new RectangleInsets(10, 0, 0, OVERHANG));
    plot.setAxisOffset(RectangleInsets.ZERO_INSETS);
    plot.setBackgroundPaint(null);
    plot.setOutlineVisible(false);
    plot.setDomainGridlinePaint(Lettering.GRID);
    plot.setRangeGridlinePaint(Lettering.GRID);
    plot.setDomainGridlineStroke(new BasicStroke(0.8f));
    plot.setRangeGridlineStroke(new BasicStroke(0.8f));
    return plot;
  }
}
