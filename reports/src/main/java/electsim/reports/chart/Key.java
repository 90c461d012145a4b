package electsim.reports.chart;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;

/** One entry of a legend. */
public record Key(String label, Pen pen, Symbol symbol) {
  /** What stands before the label. */
  public enum Symbol {
    /** With the pen's marker. */
    LINE,
    DOT,
    RING,
    BOX,
    /** The pale bar from a dot to its ring. */
    SPAN,
    /** A confidence interval. */
    WHISKER
  }

  static final double RING_RADIUS = 4.8;
  static final double SPAN_THICKNESS = 8;
  static final double WHISKER_CAP = 6;

  private static final double LONG = 24;
  private static final double SHORT = 11;
  private static final double TO_LABEL = 5;
  private static final double TO_NEXT = 14;

  /** Sets keys in as many rows as they need. */
  static Box legend(List<Key> keys, double room) {
    List<Box> rows = new ArrayList<>();
    List<Box> row = new ArrayList<>();
    for (Key key : keys) {
      Box entry = key.entry(room);
      if (Box.row(row).width() + entry.width() > room) {
        rows.add(Box.row(row));
        row = new ArrayList<>();
      }
      row.add(entry.within(entry.width() + TO_NEXT, entry.height() + 3, 0, 1));
    }
    rows.add(Box.row(row));
    return Box.column(rows);
  }

  private Box entry(double room) {
    double width =
        switch (symbol) {
          case LINE, SPAN, WHISKER -> LONG;
          case DOT, RING, BOX -> SHORT;
        };
    double height = Lettering.SMALL.lineHeight();
    Box text = Lettering.SMALL.wrap(label, room - width - TO_LABEL, Lettering.LEFT);
    Box sign =
        new Box(
            width + TO_LABEL,
            height,
            (graphics, x, y) -> paint(graphics, x, x + width, y + height / 2));
    return Box.row(List.of(sign, text));
  }

  private void paint(Graphics2D graphics, double left, double right, double y) {
    double x = (left + right) / 2;
    graphics.setPaint(pen.color());
    switch (symbol) {
      case LINE -> {
        graphics.setStroke(pen.stroke());
        graphics.draw(new Line2D.Double(left, y, right, y));
        if (pen.marker() != Marker.PLAIN) {
          pen.marker().paint(graphics, x, y, pen.color());
        }
      }
      case DOT -> Marker.CIRCLE.paint(graphics, x, y, pen.color());
      case RING ->
          Marker.paint(
              graphics, Marker.at(x, y, Marker.circle(RING_RADIUS)), pen.color(), Color.WHITE);
      case BOX -> graphics.fill(new Rectangle2D.Double(left, y - SHORT / 2, SHORT, SHORT));
      case SPAN ->
          graphics.fill(new Rectangle2D.Double(left, y - SPAN_THICKNESS / 2, LONG, SPAN_THICKNESS));
      case WHISKER -> {
        graphics.setStroke(Marker.EDGE);
        graphics.draw(new Line2D.Double(left, y, right, y));
        for (double end : List.of(left, right)) {
          graphics.draw(new Line2D.Double(end, y - WHISKER_CAP / 2, end, y + WHISKER_CAP / 2));
        }
      }
    }
  }
}
