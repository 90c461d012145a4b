package electsim.reports.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.Stroke;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;

/** The shape on a line, which tells it from others where colour cannot: in grey print, say. */
public enum Marker {
  /** A dot on a measured point, and nothing along a curve. */
  PLAIN(Outline.CIRCLE, false),
  CIRCLE(Outline.CIRCLE, false),
  SQUARE(Outline.SQUARE, false),
  TRIANGLE(Outline.TRIANGLE, false),
  WEDGE(Outline.WEDGE, false),
  DIAMOND(Outline.DIAMOND, false),
  STAR(Outline.STAR, false),
  OPEN_CIRCLE(Outline.CIRCLE, true),
  OPEN_SQUARE(Outline.SQUARE, true),
  OPEN_TRIANGLE(Outline.TRIANGLE, true),
  OPEN_WEDGE(Outline.WEDGE, true),
  OPEN_DIAMOND(Outline.DIAMOND, true),
  OPEN_STAR(Outline.STAR, true);

  static final Stroke EDGE = new BasicStroke(1.3f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND);

  private enum Outline {
    CIRCLE,
    SQUARE,
    TRIANGLE,
    WEDGE,
    DIAMOND,
    STAR
  }

  private final Outline outline;
  private final boolean open;

  Marker(Outline outline, boolean open) {
    this.outline = outline;
    this.open = open;
  }

  /** One of the twelve that are not plain. */
  static Marker nth(int index) {
    return values()[1 + index % (values().length - 1)];
  }

  /** Centred on the origin. */
  Shape shape() {
    return switch (outline) {
      case CIRCLE -> circle(3);
      case SQUARE -> polygon(4, 45, 3.9, 3.9);
      case TRIANGLE -> polygon(3, 0, 4.3, 4.3);
      case WEDGE -> polygon(3, 180, 4.3, 4.3);
      case DIAMOND -> polygon(4, 0, 4.1, 4.1);
      case STAR -> polygon(10, 0, 5.2, 2.4);
    };
  }

  void paint(Graphics2D graphics, double x, double y, Color color) {
    paint(graphics, at(x, y, shape()), color, open ? Color.WHITE : color);
  }

  static void paint(Graphics2D graphics, Shape shape, Color edge, Color fill) {
    graphics.setPaint(fill);
    graphics.fill(shape);
    graphics.setPaint(edge);
    graphics.setStroke(EDGE);
    graphics.draw(shape);
  }

  static Shape at(double x, double y, Shape centred) {
    return AffineTransform.getTranslateInstance(x, y).createTransformedShape(centred);
  }

  static Shape circle(double radius) {
    return new Ellipse2D.Double(-radius, -radius, 2 * radius, 2 * radius);
  }

  /** Its corners lie at the two radii by turns, the first so many degrees from the top. */
  private static Shape polygon(int corners, double degrees, double radius, double otherRadius) {
    Path2D path = new Path2D.Double();
    double first = Math.toRadians(degrees);
    path.moveTo(radius * Math.sin(first), -radius * Math.cos(first));
    for (int corner = 1; corner < corners; corner++) {
      double angle = first + 2 * Math.PI * corner / corners;
      double reach = corner % 2 == 0 ? radius : otherRadius;
      path.lineTo(reach * Math.sin(angle), -reach * Math.cos(angle));
    }
    path.closePath();
    return path;
  }
}
