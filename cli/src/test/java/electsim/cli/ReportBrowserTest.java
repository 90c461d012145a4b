package electsim.cli;

import static electsim.cli.Browser.LAPTOP;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** One report with long tables and alerts, on screen and on paper. */
class ReportBrowserTest {
  private static final String SCENARIO =
      """
      {"name": "Long", "description": "What a small quorum costs.", "nodes": 4, "initialLeader": 1,
       "algorithms": ["raft", {"type": "raft", "label": "small quorum", "quorum": 2}],
       "faults": [{"type": "partition", "groups": [[1, 2]], "for": "500ms"}],
       "sweep": {"seed": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}, "duration": "1s", "trials": 8}""";

  @RegisterExtension static final Browser.Shared SHARED = new Browser.Shared();

  @TempDir static Path folder;
  private static Browser browser;

  @BeforeAll
  static void open() throws IOException {
    Cli run =
        Cli.run("run", Files.writeString(folder.resolve("s.json"), SCENARIO), "--out", folder);
    assertThat(run.status()).as(run.err()).isZero();
    browser = SHARED.get();
    browser.open(folder.resolve("report.html"), LAPTOP);
  }

  @AfterAll
  static void nothingWasLoggedOrFetched() throws IOException {
    if (browser != null) {
      browser.assertQuiet();
    }
  }

  @Test
  void itOpensWithTheDescriptionAndIsAccessible() throws IOException {
    assertThat(browser.text("header .description")).isEqualTo("What a small quorum costs.");
    browser.assertAccessible();
  }

  @Test
  void anAlertLeadsToTheReplayOfItsTrial() {
    browser.find(".alerts li:nth-child(2) a").click();
    browser.await("document.querySelector('.replay-picker').value.includes('seed=2')");
    browser.awaitReplay();

    assertThat(browser.text(".replay-picker :checked"))
        .startsWith("small quorum (seed=2): first violation");
    assertThat(browser.text(".replay-summary")).startsWith("Unsafe: split brain");
    assertThat(top(".replay-picker")).isBetween(0.0, 300.0);
  }

  @Test
  void aLongTableScrollsUnderItsHeadings() {
    Object scrolled =
        browser.run(
            "const e = document.querySelector('.scroller'); e.scrollTop = 400; return e.scrollTop");

    assertThat(scrolled).isEqualTo(400L);
    assertThat(top(".scroller thead")).isEqualTo(top(".scroller"));
  }

  @Test
  void paperHasEveryColumnAndTheHeadingsOnEachPage() throws IOException {
    List<String> pages = browser.print();
    String headings =
        String.join(" ", browser.all(".scroller:first-of-type thead th", "textContent"));

    assertThat(pages).filteredOn(page -> page.contains(headings)).hasSizeGreaterThan(1);
    String all = String.join("", pages).replace(" ", "");
    assertThat(browser.all(".figures tr", "textContent"))
        .allMatch(row -> all.contains(row.replace(" ", "")));
  }

  @Test
  void aChartIsSavedAsSvgPngAndCsv() throws IOException {
    Path csv = folder.resolve("drawn.csv");
    Cli.run("report", folder, "--chart", "outages", "--out", csv);
    BufferedImage png = ImageIO.read(new ByteArrayInputStream(saved("outages.png")));

    assertThat(folder.resolve("charts/outages.svg")).hasBinaryContent(saved("outages.svg"));
    assertThat(new String(saved("outages.csv"), UTF_8)).isEqualTo(Files.readString(csv));
    assertThat(
            Pictures.difference(png, ImageIO.read(folder.resolve("charts/outages.png").toFile())))
        .isLessThan(Pictures.ALIKE);
    assertThat(browser.all("figure", "querySelectorAll('a[download]').length")).containsOnly("3");
  }

  private static double top(String selector) {
    return Double.parseDouble(browser.all(selector, "getBoundingClientRect().top").get(0));
  }

  /** What a click on a link would save. */
  private static byte[] saved(String name) {
    String script =
        """
        const link = document.querySelector(`[download="${arguments[0]}"]`);
        addEventListener("click", (event) => event.preventDefault(), { once: true });
        link.click();
        return link.href;
        """;
    return Base64.getDecoder()
        .decode(((String) browser.run(script, name)).replaceFirst("^.*?,", ""));
  }
}
