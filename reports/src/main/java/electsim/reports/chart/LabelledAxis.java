package electsim.reports.chart;

import java.awt.Graphics2D;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jfree.chart.axis.AxisSpace;
import org.jfree.chart.axis.AxisState;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTick;
import org.jfree.chart.plot.Plot;
import org.jfree.chart.plot.PlotRenderingInfo;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.TextAnchor;
import org.jspecify.annotations.Nullable;

/**
 * An axis under a plot or left of it, whose ticks are given. It shows as many of them as fit
 * without touching. Its labels and its title may have several lines.
 */
final class LabelledAxis extends NumberAxis {
  private static final long serialVersionUID = 1;
  private static final double GAP = 10;
  private static final double TICK = 3;
  private static final double MARGIN = 6;

  /** One tick. */
  record Mark(double position, Box text) {}

  private final transient Box title;
  private final transient List<List<Mark>> choices;

  /**
   * Makes an axis from {@code start} to {@code end}.
   *
   * @param choices sets of ticks, the densest first. The last is thinned if even it does not fit
   */
  LabelledAxis(Box title, double start, double end, List<List<Mark>> choices) {
    this.title = title;
    this.choices = choices;
    setRange(start, end);
  }

  /** An axis of names, each wrapped to {@code room} pixels. */
  static LabelledAxis named(Box title, List<String> names, double room, double alignment) {
    List<Mark> marks = new ArrayList<>();
    for (String name : names) {
      marks.add(new Mark(marks.size(), Lettering.SMALL.wrap(name, room, alignment)));
    }
    return new LabelledAxis(title, -0.5, marks.size() - 0.5, List.of(marks));
  }

  /** Leaves only the labels. */
  LabelledAxis bare() {
    setAxisLineVisible(false);
    return this;
  }

  /** The room that it takes under a plot. */
  double depth() {
    return thickness(Box::height);
  }

  /** The room that it takes beside a plot. */
  double breadth() {
    return thickness(Box::width);
  }

  double tallestLabel() {
    return largest(Box::height);
  }

  private double thickness(ToDoubleFunction<Box> across) {
    return MARGIN + largest(across) + (title.height() == 0 ? 0 : MARGIN + title.height());
  }

  private double largest(ToDoubleFunction<Box> size) {
    return choices.stream().flatMap(List::stream).map(Mark::text).mapToDouble(size).max().orElse(0);
  }

  @Override
  public AxisSpace reserveSpace(
      Graphics2D graphics, Plot plot, Rectangle2D area, RectangleEdge edge, AxisSpace space) {
    if (isVisible()) {
      space.add(RectangleEdge.isTopOrBottom(edge) ? depth() : breadth(), edge);
    }
    return space;
  }

  @Override
  public AxisState draw(
      Graphics2D graphics,
      double cursor,
      Rectangle2D plotArea,
      Rectangle2D area,
      RectangleEdge edge,
      @Nullable PlotRenderingInfo info) {
    boolean under = RectangleEdge.isTopOrBottom(edge);
    List<NumberTick> ticks = new ArrayList<>();
    for (Mark mark : choose(area, edge)) {
      ticks.add(new NumberTick(mark.position(), "", TextAnchor.CENTER, TextAnchor.CENTER, 0));
      double at = valueToJava2D(mark.position(), area, edge);
      Box text = mark.text();
      if (under) {
        rule(graphics, at, cursor, at, cursor + TICK);
        text.paint(graphics, at - text.width() / 2, cursor + MARGIN);
      } else {
        rule(graphics, cursor - TICK, at, cursor, at);
        text.paint(graphics, cursor - MARGIN - text.width(), at - text.height() / 2);
      }
    }
    if (under) {
      rule(graphics, area.getMinX(), cursor, area.getMaxX(), cursor);
      title.paint(
          graphics, area.getCenterX() - title.width() / 2, cursor + depth() - title.height());
    } else {
      rule(graphics, cursor, area.getMinY(), cursor, area.getMaxY());
      title.upright().paint(graphics, cursor - breadth(), area.getCenterY() - title.width() / 2);
    }
    AxisState state = new AxisState(cursor);
    state.setTicks(ticks);
    return state;
  }

  private void rule(Graphics2D graphics, double x0, double y0, double x1, double y1) {
    if (isAxisLineVisible()) {
      graphics.setPaint(Lettering.MUTED);
      graphics.setStroke(getAxisLineStroke());
      graphics.draw(new Line2D.Double(x0, y0, x1, y1));
    }
  }

  private List<Mark> choose(Rectangle2D area, RectangleEdge edge) {
    for (List<Mark> marks : choices) {
      if (fit(marks, area, edge)) {
        return marks;
      }
    }
    List<Mark> sparsest = choices.get(choices.size() - 1);
    for (int stride = 2; ; stride++) {
      List<Mark> marks = new ArrayList<>();
      for (int i = 0; i < sparsest.size(); i += stride) {
        marks.add(sparsest.get(i));
      }
      if (fit(marks, area, edge)) {
        return marks;
      }
    }
  }

  private boolean fit(List<Mark> marks, Rectangle2D area, RectangleEdge edge) {
    for (int i = 1; i < marks.size(); i++) {
      Mark before = marks.get(i - 1);
      Mark after = marks.get(i);
      double distance =
          valueToJava2D(after.position(), area, edge)
              - valueToJava2D(before.position(), area, edge);
      double needed =
          RectangleEdge.isTopOrBottom(edge)
              ? (before.text().width() + after.text().width()) / 2 + GAP
              : (before.text().height() + after.text().height()) / 2
                  + (isAxisLineVisible() ? MARGIN : 0);
      if (Math.abs(distance) < needed) {
        return false;
      }
    }
    return true;
  }
}
