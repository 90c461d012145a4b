package electsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportCommandTest {
  private static final String SCENARIO =
      """
      {"name": "</title><b>x", "nodes": 3, "trials": 10,
       "algorithms": [{"type": "raft", "label": "</script><b>x"}, {"type": "bully", "label": "=1+1"}],
       "faults": [{"type": "kill", "target": "leader"}],
       "variants": {"../up": {}, "..\\\\UP": {}},
       "expect": [{"field": "servingMs.p50", "max": 5000}]}""";

  @TempDir static Path folder;
  private static Path stored;
  private static Cli run;

  @BeforeAll
  static void runOnce() throws IOException {
    stored = folder.resolve("stored");
    Path file = Files.writeString(folder.resolve("it's mine.json"), SCENARIO);
    run = Cli.run("run", file, "--out", stored, "--set", "network.loss=0");
  }

  @Test
  void aRunWritesAPageInWhichLabelsStayText() throws IOException {
    assertThat(run.out()).contains("</script><b>x", "Expectations: 4 of 4 met");
    assertThat(Files.readString(stored.resolve("report.html")))
        .doesNotContain("<b>x")
        .contains("&lt;/script&gt;&lt;b&gt;x", "s mine.json&#39; --set network.loss");
  }

  @Test
  void everyChartIsAPngAndAnSvgWithASafeNameOfItsOwn() throws IOException {
    assertThat(charts(stored))
        .allMatch(name -> name.matches("[a-z0-9-]+\\.(png|svg)"))
        .contains("tail-up.png", "tail-up.svg", "tail-up-2.png", "phases.svg", "winners.png");
  }

  @Test
  void theSummaryAloneGivesTheSameChartsAgain() throws IOException {
    Path copy = copyOfSummary("copy");
    Cli redrawn = Cli.run("report", copy);

    assertThat(redrawn.out().replace("copy", "stored")).isEqualTo(run.out());
    assertThat(charts(copy)).isEqualTo(charts(stored));
    assertThat(copy.resolve("charts/outages.svg"))
        .hasSameBinaryContentAs(stored.resolve("charts/outages.svg"));
  }

  @Test
  void foldersAreCompared() throws IOException {
    Path out = folder.resolve("compared");
    Cli compared = Cli.run("report", stored, copyOfSummary("twin"), "--out", out);

    assertThat(compared.out()).contains("Comparing stored and twin", "the median outage stays at");
    assertThat(out.resolve("report.html"))
        .content()
        .contains("the scenarios and the versions are the same");
  }

  @Test
  void somebodyElsesPageIsNeverOverwritten() throws IOException {
    Path page = Files.writeString(copyOfSummary("theirs").resolve("report.html"), "mine");
    Cli refused = Cli.run("report", page.getParent());

    assertThat(refused.status()).isEqualTo(Main.BAD_INPUT);
    assertThat(refused.err()).contains("was not written by electsim");
    assertThat(page).hasContent("mine");
  }

  @Test
  void whatIsNoFolderOfResultsIsRefused() {
    assertThat(
            List.of(
                Cli.run("report", folder),
                Cli.run("report", folder.resolve("missing")),
                Cli.run("report", stored, stored),
                Cli.run("report", folder.resolve("it's mine.json"))))
        .allMatch(
            refused -> refused.status() == Main.BAD_INPUT && refused.err().lines().count() == 1);
  }

  private static Path copyOfSummary(String name) throws IOException {
    Path copy = Files.createDirectory(folder.resolve(name));
    Files.copy(stored.resolve("summary.json"), copy.resolve("summary.json"));
    return copy;
  }

  private static List<String> charts(Path results) throws IOException {
    try (Stream<Path> files = Files.list(results.resolve("charts"))) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }
}
