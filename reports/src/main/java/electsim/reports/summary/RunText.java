package electsim.reports.summary;

import electsim.reports.html.Block.Alert;
import electsim.reports.summary.Tables.Captioned;
import electsim.reports.table.Format;
import electsim.reports.table.Terminal;
import electsim.scenarios.Verdict;
import electsim.scenarios.results.Summary;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Results for a terminal. Whatever went wrong comes last, where the eye is when they end. */
public final class RunText {
  private RunText() {}

  public static String of(Summary summary, List<Verdict> verdicts) {
    return Terminal.paragraph("", Headings.title(summary))
        + Terminal.paragraph("", Headings.facts(summary))
        + body(Outcomes.of(summary), verdicts);
  }

  /** Several runs, by the names to show for them. */
  public static String comparing(Map<String, Summary> runs) {
    Outcomes outcomes = Outcomes.comparing(runs);
    StringBuilder text = new StringBuilder(Terminal.paragraph("", Headings.title(runs)));
    Sentences.changes(outcomes)
        .forEach(change -> text.append(Terminal.paragraph("- ", change.sentence())));
    return text + body(outcomes, List.of());
  }

  private static String body(Outcomes outcomes, List<Verdict> verdicts) {
    StringBuilder text = new StringBuilder();
    for (Captioned each : Tables.forTerminal(outcomes)) {
      text.append('\n').append(each.title()).append('\n').append(each.table().text());
      if (!each.caption().isEmpty()) {
        text.append(Terminal.paragraph("", each.caption()));
      }
    }
    if (!verdicts.isEmpty()) {
      long met = verdicts.stream().filter(Verdict::met).count();
      text.append(
          "\nExpectations: %s of %s met\n"
              .formatted(Format.count(met), Format.count(verdicts.size())));
      text.append(Tables.expectations(verdicts).text());
    }
    List<Alert> alerts = Troubles.of(outcomes, List.of());
    text.append(alerts.isEmpty() ? "" : "\n");
    for (Alert alert : alerts) {
      text.append(
          Terminal.paragraph("!! " + alert.kind().toUpperCase(Locale.ROOT) + "  ", alert.text()));
    }
    return text.toString();
  }
}
