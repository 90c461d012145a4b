package electsim.reports.chart;

import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import org.jfree.chart.axis.AxisState;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTick;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.chart.ui.TextAnchor;

/** An axis whose ticks are given. It shows as many of them as fit without touching. */
final class LabelledAxis extends NumberAxis {
  private static final long serialVersionUID = 1;
  private static final double GAP = 10;

  /** One tick. */
  record Mark(double position, String text) {}

  private final transient List<List<Mark>> choices;

  /**
   * Makes an axis from {@code start} to {@code end}.
   *
   * @param choices sets of ticks, the densest first. The last is thinned if even it does not fit
   */
  LabelledAxis(String title, double start, double end, List<List<Mark>> choices) {
    super(title.isEmpty() ? null : title);
    this.choices = choices;
    setRange(start, end);
    setLabelFont(Lettering.BODY);
    setLabelPaint(Lettering.INK);
    setLabelInsets(new RectangleInsets(6, 2, 2, 6));
    setTickLabelFont(Lettering.SMALL);
    setTickLabelPaint(Lettering.INK);
    setAxisLinePaint(Lettering.MUTED);
    setTickMarkPaint(Lettering.MUTED);
  }

  /** An axis of a scale's names, each shortened to {@code room} pixels. */
  static LabelledAxis named(Scale scale, double room) {
    List<Mark> marks = new ArrayList<>();
    for (String name : scale.names()) {
      marks.add(new Mark(marks.size(), Lettering.shorten(name, Lettering.SMALL, room)));
    }
    return new LabelledAxis(scale.title(), -0.5, marks.size() - 0.5, List.of(marks));
  }

  /** Leaves only the labels. */
  LabelledAxis bare() {
    setAxisLineVisible(false);
    setTickMarksVisible(false);
    return this;
  }

  /** Shortens the title to the room that it has. */
  LabelledAxis within(double length) {
    if (getLabel() != null) {
      setLabel(Lettering.shorten(getLabel(), Lettering.BODY, length));
    }
    return this;
  }

  /** The width of the widest label that it may show. */
  double labelWidth() {
    return choices.stream().flatMap(List::stream).mapToDouble(LabelledAxis::width).max().orElse(0);
  }

  @Override
  public List<NumberTick> refreshTicks(
      Graphics2D graphics, AxisState state, Rectangle2D area, RectangleEdge edge) {
    TextAnchor anchor =
        RectangleEdge.isTopOrBottom(edge)
            ? TextAnchor.TOP_CENTER
            : edge.equals(RectangleEdge.LEFT) ? TextAnchor.CENTER_RIGHT : TextAnchor.CENTER_LEFT;
    List<NumberTick> ticks = new ArrayList<>();
    for (Mark mark : choose(area, edge)) {
      ticks.add(new NumberTick(mark.position(), mark.text(), anchor, anchor, 0));
    }
    return ticks;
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
              ? (width(before) + width(after)) / 2 + GAP
              : Lettering.LINE_HEIGHT;
      if (Math.abs(distance) < needed) {
        return false;
      }
    }
    return true;
  }

  private static double width(Mark mark) {
    return Lettering.width(mark.text(), Lettering.SMALL);
  }
}
