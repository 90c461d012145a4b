package electsim.reports.html;

import electsim.reports.chart.Chart;
import electsim.reports.table.Table;
import electsim.reports.table.Tone;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A part of a {@link Report}. All of its strings are plain text, except in {@link Markup}. */
public sealed interface Block {
  /** Begins a section, which the page's navigation lists. */
  record Heading(String text) implements Block {}

  record Subheading(String text) implements Block {}

  record Paragraph(String text) implements Block {}

  /** Small print. */
  record Note(String text) implements Block {}

  /** What a reader must not miss, in a box. */
  record Alerts(List<Alert> alerts) implements Block {}

  /**
   * One alert.
   *
   * @param kind a word or two, such as "Violation"
   */
  record Alert(String kind, String text, @Nullable Link link) {
    public Alert(String kind, String text) {
      this(kind, text, null);
    }
  }

  /** A way to the element of the page that has an id. */
  record Link(String text, String id) {}

  /** The answer, in large type. */
  record Findings(List<Finding> findings) implements Block {}

  /**
   * One sentence of the answer.
   *
   * @param subject its first words, which are stressed
   * @param colour that of the subject in the charts, as CSS spells it; empty if it has none
   */
  record Finding(String subject, String predicate, String colour, Tone tone) {
    public static Finding plain(String sentence) {
      return new Finding("", sentence, "", Tone.PLAIN);
    }

    public String sentence() {
      return subject + predicate;
    }
  }

  record Tabular(Table table) implements Block {}

  /** Charts, side by side where there is room. */
  record Gallery(List<Figure> figures) implements Block {}

  /**
   * A chart and its files.
   *
   * @param name what the files are called; it is made safe and unique
   */
  record Figure(String name, Chart chart) {}

  /** A command to copy. */
  record Command(String text) implements Block {}

  /** A JSON file, folded away, with a link that saves it. */
  record Listing(String title, String fileName, String text) implements Block {}

  /**
   * Markup that a template has made, such as the replay, with the text of its styles and scripts.
   */
  record Markup(String html, List<String> styles, List<String> scripts) implements Block {}
}
