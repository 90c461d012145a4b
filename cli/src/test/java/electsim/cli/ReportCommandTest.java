package electsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import electsim.scenarios.results.Statistic;
import electsim.scenarios.results.Summary;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
  void everySvgLooksLikeItsPngOutsideABrowser() throws IOException {
    for (String name : charts(stored).stream().filter(each -> each.endsWith(".svg")).toList()) {
      Path svg = stored.resolve("charts").resolve(name);
      BufferedImage png = ImageIO.read(svg.resolveSibling(name.replace(".svg", ".png")).toFile());

      assertThat(Pictures.difference(Pictures.render(svg), png))
          .as(name)
          .isLessThan(Pictures.ALIKE);
    }
    BufferedImage other = ImageIO.read(stored.resolve("charts/distribution-up.png").toFile());
    assertThat(Pictures.difference(Pictures.render(stored.resolve("charts/tail-up.svg")), other))
        .isGreaterThan(Pictures.ALIKE);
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
  void oneChartIsDrawnOfChosenResultsAtAGivenSize() throws IOException {
    Path svg = folder.resolve("paper/figure.svg");
    Cli drawn =
        chart(
            svg, "--algorithm", "=1+1", "--variant", "../up", "--size", "85 x 60 mm", "--no-title");

    assertThat(drawn.out()).isEqualTo("Chart: " + svg + System.lineSeparator());
    assertThat(svg)
        .content()
        .contains("width=\"321.26\"", "height=\"226.77\"", "=1+1", "too few")
        .doesNotContain("script", "UP", "How long");
    assertThat(chart(svg, "--no-notes").status()).isZero();
    assertThat(svg).content().contains("script", "UP", "How long").doesNotContain("too few");
  }

  @ParameterizedTest
  @CsvSource({"800x500, 800, 500", "3.5inx2.5in, 1050, 750", "12.7×7.62CM, 1500, 900"})
  void aPngHasThePixelsAskedForOr300AnInch(String size, int width, int height) throws IOException {
    Path png = folder.resolve("figure.PNG");
    chart(png, "--variant", "../up", "--size", size);
    BufferedImage image = ImageIO.read(png.toFile());

    assertThat(List.of(image.getWidth(), image.getHeight())).containsExactly(width, height);
  }

  @Test
  void aChartsNumbersAreThoseOfTheSummary() throws IOException {
    Path csv = folder.resolve("figure.csv");
    chart(csv, "--variant", "../up");
    Statistic serving = Summary.read(stored).results().get(0).servingMs();

    assertThat(Files.readAllLines(csv).get(1).split(",", -1))
        .satisfies(
            cells -> {
              assertThat(cells).startsWith("../up", "</script><b>x", "median");
              assertThat(Double.valueOf(cells[3])).isEqualTo(serving.p50());
              assertThat(Double.valueOf(cells[4])).isEqualTo(serving.ci95().p50().low());
            });
  }

  @ParameterizedTest
  @CsvSource({
    "--chart pie, choose from outages",
    "--chart tail, choose from tail-up",
    "--size 600, name a chart with --chart",
    "--algorithm raft, name a chart with --chart",
    "--chart outages --algorithm etcd, has no \"etcd\"",
    "--chart outages --size big, such as 800x500",
    "--chart outages --size 3x2, at least 240px wide",
    "--chart outages --size 85x10mm, needs a height of",
    "--chart outages --out x.pdf, '.svg, .png or .csv'",
    "--chart outages --dpi 99999 --out x.png, --dpi must be"
  })
  void aChartThatCannotBeDrawnAsAskedIsRefused(String flags, String message) {
    Cli refused =
        Cli.run(Stream.concat(Stream.of("report", stored), Stream.of(flags.split(" "))).toArray());

    assertThat(refused.status()).isEqualTo(Main.BAD_INPUT);
    assertThat(refused.err()).contains(message);
  }

  private static Cli chart(Path file, String... flags) {
    Stream<Object> words = Stream.of("report", stored, "--chart", "outages", "--out", file);
    return Cli.run(Stream.concat(words, Stream.of(flags)).toArray());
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
