package electsim.reports.html;

import electsim.reports.html.Block.Alert;
import electsim.reports.html.Block.Alerts;
import electsim.reports.html.Block.Command;
import electsim.reports.html.Block.Findings;
import electsim.reports.html.Block.Heading;
import electsim.reports.html.Block.Note;
import electsim.reports.html.Block.Paragraph;
import electsim.reports.html.Block.Subheading;
import electsim.reports.html.Block.Tabular;
import electsim.reports.table.Terminal;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** A report's blocks for a terminal, less those that only a page can show. */
public final class PlainText {
  private PlainText() {}

  /** Headings and lists get an empty line above them. */
  public static String of(List<Block> blocks) {
    String text = blocks.stream().map(PlainText::of).collect(Collectors.joining());
    return text.startsWith("\n") ? text.substring(1) : text;
  }

  private static String of(Block block) {
    if (block instanceof Heading heading) {
      return "\n" + Terminal.paragraph("== ", heading.text());
    } else if (block instanceof Subheading heading) {
      return "\n" + Terminal.paragraph("", heading.text());
    } else if (block instanceof Paragraph paragraph) {
      return Terminal.paragraph("", paragraph.text());
    } else if (block instanceof Note note) {
      return note.text().isEmpty() ? "" : Terminal.paragraph("", note.text());
    } else if (block instanceof Tabular tabular) {
      return tabular.table().text();
    } else if (block instanceof Findings findings) {
      return findings.findings().stream()
          .map(finding -> Terminal.paragraph("- ", finding.sentence()))
          .collect(Collectors.joining("", "\n", ""));
    } else if (block instanceof Alerts alerts) {
      return alerts.alerts().stream().map(PlainText::of).collect(Collectors.joining("", "\n", ""));
    }
    return block instanceof Command command ? command.text() + "\n" : "";
  }

  private static String of(Alert alert) {
    return Terminal.paragraph(
        "!! %-12s".formatted(alert.kind().toUpperCase(Locale.ROOT)), alert.text());
  }
}
