package electsim.reports.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Shape;
import java.awt.Stroke;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import org.jfree.chart.LegendItem;

/** One entry of a legend. */
public record Key(String label, Pen pen, Symbol symbol) {
  /** What stands before the label. */
  public enum Symbol {
    LINE,
    DOT,
    RING,
    BOX
  }

  static final Shape CIRCLE = new Ellipse2D.Double(-3.5, -3.5, 7, 7);
  static final Stroke THIN = new BasicStroke(1.4f);

  LegendItem item(double room) {
    String text = Lettering.shorten(label, Lettering.SMALL, room);
    Color color = pen.color();
    return switch (symbol) {
      case LINE ->
          new LegendItem(
              text, null, null, null, new Line2D.Double(-11, 0, 11, 0), pen.stroke(), color);
      case DOT -> new LegendItem(text, null, null, null, CIRCLE, color, THIN, color);
      case RING -> new LegendItem(text, null, null, null, CIRCLE, Color.WHITE, THIN, color);
      case BOX ->
          new LegendItem(text, null, null, null, new Rectangle2D.Double(-5, -5, 10, 10), color);
    };
  }
}
