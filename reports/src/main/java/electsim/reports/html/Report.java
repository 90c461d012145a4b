package electsim.reports.html;

import electsim.reports.html.Block.Figure;
import electsim.reports.html.Block.Gallery;
import electsim.scenarios.results.ResultFolder;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * A page of findings, tables and charts, whichever command made them.
 *
 * @param subtitle a line of facts under the title
 * @param description what the page is about, above all else; may be empty
 */
public record Report(String title, String subtitle, String description, List<Block> blocks) {
  public Report(String title, String subtitle, List<Block> blocks) {
    this(title, subtitle, "", blocks);
  }

  /**
   * Stages {@code report.html} and the charts' files.
   *
   * @return warnings
   */
  public List<String> stageIn(ResultFolder folder) {
    return stageIn(folder, ResultFolder.REPORT, ResultFolder.CHARTS);
  }

  /** Stages the page under another name, and the charts' files in another subfolder. */
  public List<String> stageIn(ResultFolder folder, String page, String charts) {
    List<Drawing> drawings = Drawing.of(figures());
    Iterator<byte[]> pngs = drawings.parallelStream().map(Drawing::png).toList().iterator();
    for (Drawing drawing : drawings) {
      folder.write(charts + "/" + drawing.name() + ".png", pngs.next());
      folder.write(charts + "/" + drawing.name() + ".svg", drawing.svg());
    }
    folder.write(page, ReportPage.whole(this, drawings));
    return Drawing.isPossible() ? List.of() : List.of(Drawing.NO_FONTS);
  }

  /** The text of {@code report.html}. */
  public String page() {
    return ReportPage.whole(this, Drawing.of(figures()));
  }

  /** The blocks alone, as markup for a page that has {@link #styles} and {@link #scripts}. */
  public String fragment() {
    return ReportPage.fragment(this, Drawing.of(figures()));
  }

  public static List<String> styles() {
    return List.of(Page.sharedStyle(), ReportPage.style());
  }

  public static List<String> scripts() {
    return List.of(ReportPage.script());
  }

  /** Loads the fonts and the chart library on another thread, while the trials run. */
  public static void warmUp() {
    Thread thread = new Thread(Drawing::warmUp, "chart warm-up");
    thread.setDaemon(true);
    thread.start();
  }

  /** All charts, in order. */
  public List<Figure> figures() {
    List<Figure> figures = new ArrayList<>();
    for (Block block : blocks) {
      if (block instanceof Gallery gallery) {
        figures.addAll(gallery.figures());
      }
    }
    return figures;
  }
}
