package electsim.reports.summary;

import electsim.reports.chart.Pen;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The results whose curves share one chart.
 *
 * @param alone whether it is the only panel, so that its files need not be told from others
 * @param note says what was left out, after a space; empty if nothing was
 */
record Panel(String heading, boolean alone, List<Outcome> outcomes, String note) {
  /** As many as there are markers, and built-in algorithms. */
  static final int MOST_CURVES = 12;

  /** A panel for each group, or for {@code most} of them from the first to the last. */
  static List<Panel> of(Outcomes outcomes, int most) {
    List<Map.Entry<String, List<Outcome>>> groups = List.copyOf(outcomes.groups().entrySet());
    List<Panel> panels = new ArrayList<>();
    for (Map.Entry<String, List<Outcome>> group : Outcomes.spread(groups, most)) {
      List<Outcome> shown = Outcomes.spread(group.getValue(), MOST_CURVES);
      int size = group.getValue().size();
      String note =
          (shown.size() < size ? " Shows " + shown.size() + " of " + size + " results." : "")
              + (groups.size() > most
                  ? " One of " + groups.size() + " cases, of which " + most + " are drawn."
                  : "");
      panels.add(new Panel(group.getKey(), groups.size() == 1, shown, note));
    }
    return panels;
  }

  String title(String subject) {
    return heading.isEmpty() ? subject : subject + ": " + heading;
  }

  /** What to call a chart's files. */
  String name(String subject) {
    return alone ? subject : title(subject);
  }

  /** The algorithm's own pen, or one of its shades if the panel has no other. */
  Pen pen(Outcome outcome) {
    boolean shared = outcomes.stream().map(Outcome::pen).distinct().count() == 1;
    return shared ? outcome.pen().oneOf(outcomes.indexOf(outcome), outcomes.size()) : outcome.pen();
  }
}
