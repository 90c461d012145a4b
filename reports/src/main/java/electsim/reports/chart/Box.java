package electsim.reports.chart;

import java.awt.Graphics2D;
import java.awt.geom.AffineTransform;
import java.util.List;

/** A piece of a chart that has been measured, and can be painted anywhere. */
record Box(double width, double height, Painter painter) {
  /** Paints with the top left corner at a place. */
  interface Painter {
    void paint(Graphics2D graphics, double x, double y);
  }

  static Box gap(double width, double height) {
    return new Box(width, height, (graphics, x, y) -> {});
  }

  /** One under another, aligned on the left. */
  static Box column(List<Box> boxes) {
    return new Box(
        boxes.stream().mapToDouble(Box::width).max().orElse(0),
        boxes.stream().mapToDouble(Box::height).sum(),
        (graphics, x, y) -> {
          double top = y;
          for (Box box : boxes) {
            box.paint(graphics, x, top);
            top += box.height;
          }
        });
  }

  /** Side by side, aligned at the top. */
  static Box row(List<Box> boxes) {
    return new Box(
        boxes.stream().mapToDouble(Box::width).sum(),
        boxes.stream().mapToDouble(Box::height).max().orElse(0),
        (graphics, x, y) -> {
          double left = x;
          for (Box box : boxes) {
            box.paint(graphics, left, y);
            left += box.width;
          }
        });
  }

  void paint(Graphics2D graphics, double x, double y) {
    painter.paint(graphics, x, y);
  }

  /**
   * In a larger box, with the shares {@code left} and {@code above} of the spare room before it.
   */
  Box within(double outerWidth, double outerHeight, double left, double above) {
    return new Box(
        outerWidth,
        outerHeight,
        (graphics, x, y) ->
            paint(graphics, x + left * (outerWidth - width), y + above * (outerHeight - height)));
  }

  /** Turned to read upwards. */
  Box upright() {
    return new Box(
        /* width= */ height,
        /* height= */ width,
        (graphics, x, y) -> {
          AffineTransform level = graphics.getTransform();
          graphics.translate(x, y + width);
          graphics.rotate(-Math.PI / 2);
          paint(graphics, 0, 0);
          graphics.setTransform(level);
        });
  }
}
