package electsim.reports.chart;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import electsim.reports.chart.LineChart.Point;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Size;
import org.apache.batik.svggen.SVGGraphics2D;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

class ChartTest {
  private static final Scale TIME = Scale.time("Time without a leader");

  record Text(String words, Rectangle2D box) {}

  record Datum(String label, double ms) {}

  @Property(seed = "1", tries = 25)
  void noTextIsClippedOrCovered(
      @ForAll("data") @Size(min = 1, max = 8) List<Datum> data,
      @ForAll("widths") int width,
      @ForAll("heights") int height)
      throws Exception {
    for (Chart chart : charts(data)) {
      Sheet sheet = chart.layOut(new Layout(width, height, true, true));
      List<Text> texts = texts(sheet);
      Rectangle2D canvas = new Rectangle2D.Double(0, 0, sheet.width(), sheet.height());

      assertThat(texts).hasSizeGreaterThan(2).allMatch(text -> canvas.contains(text.box()));
      for (int i = 0; i < texts.size(); i++) {
        Text text = texts.get(i);
        assertThat(texts.subList(0, i))
            .as("%s in a %s", text, chart.getClass().getSimpleName())
            .noneMatch(other -> other.box().intersects(text.box()));
      }
    }
  }

  @Provide
  Arbitrary<Integer> widths() {
    return Arbitraries.of(Layout.NARROWEST, 360, 600);
  }

  @Provide
  Arbitrary<Integer> heights() {
    return Arbitraries.of(0, 100, 900);
  }

  @Provide
  Arbitrary<List<Datum>> data() {
    Arbitrary<String> labels =
        Arbitraries.strings().withChars("Wigm0 -").ofMaxLength(150).map(rest -> "W" + rest);
    Arbitrary<Double> times =
        Arbitraries.of(
            0.0, 0.02, 6.0, 171.0, 172.0, 95e3, 4e6, Double.POSITIVE_INFINITY, Double.NaN);
    return labels.flatMap(label -> times.map(ms -> new Datum(label, ms))).list();
  }

  @Test
  void anAxisTurnsLogarithmicOnlyForValuesFarApart() throws Exception {
    assertThat(words(charts(List.of(new Datum("a", 6), new Datum("b", 95_000))).get(0)))
        .contains("Time without a leader (log scale)", "10 ms", "1 s", "100 s");
    assertThat(words(charts(List.of(new Datum("a", 3_000), new Datum("b", 9_000))).get(0)))
        .contains("Time without a leader (s)", "0", "8");
  }

  @Test
  void aFigureBeyondTheLimitIsSaidAndNotDrawn() throws Exception {
    List<Datum> data = List.of(new Datum("a", 100), new Datum("b", Double.POSITIVE_INFINITY));

    assertThat(words(charts(data).get(0))).contains("> limit", "Time without a leader (ms)");
  }

  @Test
  void aLabelStaysTextInAnSvgThatNamesNothingToFetch() throws Exception {
    for (Chart chart : charts(List.of(new Datum("</text><b>&é\0", 5)))) {
      String svg = chart.layOut(Layout.PAGE).svg();
      Document parsed = parser().parse(new InputSource(new StringReader(svg)));

      assertThat(svg).doesNotContain("DOCTYPE");
      assertThat(parsed.getElementsByTagName("b").getLength()).isZero();
      assertThat(parsed.getDocumentElement().getTextContent()).contains("</text><b>&é");
    }
  }

  @Test
  void everyKindOfChartPaintsItsDataInThePensColour() throws Exception {
    for (Chart chart : charts(List.of(new Datum("a", 2), new Datum("b", 6), new Datum("c", 14)))) {
      BufferedImage image =
          ImageIO.read(new ByteArrayInputStream(chart.layOut(Layout.PAGE).png(192)));
      // Below the legend, only the second series is orange.
      int top = image.getHeight() / 4;
      int[] pixels =
          image.getRGB(
              0, top, image.getWidth(), image.getHeight() - top, null, 0, image.getWidth());

      assertThat(image.getWidth()).isEqualTo(1200);
      assertThat(IntStream.of(pixels).filter(rgb -> (rgb >> 16 & 255) - (rgb & 255) > 50).count())
          .isGreaterThan(50);
    }
  }

  @Test
  void labelsThatDifferOnlyInTheMiddleAreWrappedWholeOnAPhone() throws Exception {
    List<Datum> data =
        Stream.of("first", "other")
            .map(
                word ->
                    "raft (algorithms.electionTimeout.max=300ms, "
                        + word
                        + ", network.latency=5ms, nodes=5)")
            .map(label -> new Datum(label, label.contains("first") ? 1 : 9))
            .toList();
    for (Chart chart : charts(data)) {
      Sheet sheet = chart.layOut(new Layout(360, Layout.AS_NEEDED, false, false));
      String all = texts(sheet).stream().map(Text::words).collect(joining());

      assertThat(all.replace(" ", ""))
          .contains(data.get(1).label().replace(" ", ""))
          .doesNotContain("…");
    }
  }

  @Test
  void aChartHasTheSizeAndTheTextsThatAreAskedFor() throws Exception {
    RowChart rows = new RowChart("The title", "The note", TIME);
    rows.addBar("a", Pen.NEUTRAL, Estimate.exactly(1));
    Sheet bare = rows.layOut(new Layout(321.26, 200, false, false));

    assertThat(words(rows)).contains("The title", "The note");
    assertThat(texts(bare))
        .extracting(Text::words)
        .contains("a")
        .doesNotContain("The title", "The note");
    assertThat(bare.svg()).contains("width=\"321.26\"", "height=\"200\"");
    assertThat(charts(List.of(new Datum("a", 2), new Datum("b", 60))))
        .allMatch(chart -> chart.layOut(new Layout(400, 333, true, true)).height() == 333)
        .allMatch(chart -> chart.layOut(new Layout(400, 50, true, true)).height() > 50);
  }

  @Test
  void theLegendTellsThePaleBarFromAnInterval() throws Exception {
    RowChart chart = new RowChart("", "", TIME);
    chart.addKey(new Key("median", Pen.NEUTRAL, Key.Symbol.DOT));
    chart.addKey(new Key("p99", Pen.NEUTRAL, Key.Symbol.RING));
    chart.addDotAndRing("a", Pen.NEUTRAL, Estimate.exactly(2), Estimate.exactly(Double.NaN));
    assertThat(words(chart)).doesNotContain("median to p99", "95% confidence interval");

    chart.addDotAndRing("=b", Pen.NEUTRAL, new Estimate(2, 1, 3), Estimate.exactly(9));
    assertThat(words(chart)).contains("median to p99", "95% confidence interval");
    assertThat(chart.csv())
        .isEqualTo(
            """
            group,label,figure,Time without a leader (ms),low,high
            ,a,median,2,,
            ,a,p99,,,
            ,'=b,median,2,1,3
            ,'=b,p99,9,,
            """);
  }

  @Test
  void linesAndCellsGiveTheirIntervalsAsCsv() {
    List<Chart> charts =
        charts(List.of(new Datum("a", 10), new Datum("b, c", Double.POSITIVE_INFINITY)));

    assertThat(charts.get(1).csv().lines())
        .startsWith("series,a,Time without a leader (ms),low,high", "a,a,10,9,11")
        .endsWith("\"b, c\",\"b, c\",Inf,,");
    assertThat(charts.get(2).csv()).contains("\na,a,10,9,11\n");
  }

  @Test
  void onlyLinesFarApartGetPanelsOfTheirOwn() throws Exception {
    Chart far = charts(List.of(new Datum("a", 170), new Datum("b", 95_000))).get(3);
    Chart near = charts(List.of(new Datum("a", 170), new Datum("b", 200))).get(3);

    assertThat(words(far)).contains("160 ms", "180 ms", "90 s", "100 s");
    assertThat(far.note()).startsWith("Each panel has its own scale.");
    assertThat(words(near)).contains("Time without a leader (ms)");
  }

  @Test
  void aHeatMapKeepsSmallDifferencesSmallAndALevelOneShowsNone() throws Exception {
    assertThat(shades(100, 102, false))
        .satisfies(two -> assertThat(two[0] - two[1]).isBetween(1, 9));
    assertThat(shades(100, 300, false))
        .satisfies(two -> assertThat(two[0] - two[1]).isGreaterThan(120));
    assertThat(shades(100, 300, true)).satisfies(two -> assertThat(two[0]).isEqualTo(two[1]));
  }

  /** How light the two cells of a map are, from 0 to 255. */
  private static int[] shades(double left, double right, boolean level) throws Exception {
    Scale row = Scale.named("", List.of(""));
    HeatMap map = new HeatMap("", "", Scale.named("", List.of("a", "b")), row, TIME);
    map.addCell(0, 0, Pen.NEUTRAL, Estimate.exactly(left));
    map.addCell(1, 0, Pen.NEUTRAL, Estimate.exactly(right));
    if (level) {
      map.level();
    }
    BufferedImage image = ImageIO.read(new ByteArrayInputStream(map.layOut(Layout.PAGE).png(96)));
    return IntStream.of(80, 500).map(x -> image.getRGB(x, 30) >> 16 & 255).toArray();
  }

  @Test
  void twelveTypesDifferInShapeAsWellAsInColour() {
    List<Pen> pens =
        Stream.of(
                "raft raft-optimized etcd consul zookeeper zookeeper-optimized bully zen kraft opensearch elasticsearch paxos"
                    .split(" "))
            .map(Palette::ofType)
            .toList();

    assertThat(pens).extracting(Pen::color).doesNotHaveDuplicates();
    assertThat(pens).extracting(Pen::marker).doesNotHaveDuplicates();
  }

  @Test
  void aTypeKeepsItsColourAndNoTwoLabelsShareAPen() {
    Map<String, String> types = new LinkedHashMap<>();
    IntStream.range(0, 20).forEach(i -> types.put("etcd " + i, "etcd"));
    types.put("last", "raft");
    Palette palette = new Palette(types);

    assertThat(palette.pen("etcd 0")).isEqualTo(Palette.ofType("etcd"));
    assertThat(palette.pen("last")).isEqualTo(Palette.ofType("raft"));
    assertThat(types.keySet().stream().map(palette::pen)).doesNotHaveDuplicates();
  }

  private static List<Chart> charts(List<Datum> data) {
    String first = data.get(0).label();
    Scale names = Scale.named(first, data.stream().map(Datum::label).toList());
    RowChart rows = new RowChart(first, first, TIME);
    LineChart lines = new LineChart(first, first, names, TIME);
    HeatMap map = new HeatMap(first, first, names, names, TIME);
    LineChart panels = new LineChart(first, first, names, TIME);
    panels.allowPanels();
    rows.addGroup(first);
    for (int i = 0; i < data.size(); i++) {
      Datum datum = data.get(i);
      Pen pen = Palette.nth(i);
      Estimate value = new Estimate(datum.ms(), 0.9 * datum.ms(), 1.1 * datum.ms());
      rows.addBar(datum.label(), pen, value);
      lines.addLine(datum.label(), pen, List.of(new Point(0, value), new Point(i, value)));
      map.addCell(i, i, pen, value);
      panels.addLine(datum.label(), pen, List.of(new Point(0, value), new Point(i, value)));
    }
    return List.of(rows, lines, map, panels);
  }

  private static List<String> words(Chart chart) throws Exception {
    return texts(chart.layOut(Layout.PAGE)).stream().map(Text::words).toList();
  }

  /** Where the ink of each piece of text falls. */
  private static List<Text> texts(Sheet sheet) throws Exception {
    List<Text> texts = new ArrayList<>();
    sheet.draw(
        new SVGGraphics2D(parser().newDocument()) {
          @Override
          public void drawString(String words, float x, float y) {
            var ink = getFont().createGlyphVector(getFontRenderContext(), words).getOutline(x, y);
            if (!words.isBlank()) {
              texts.add(new Text(words, getTransform().createTransformedShape(ink).getBounds2D()));
            }
          }
        });
    return texts;
  }

  private static DocumentBuilder parser() throws Exception {
    return DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder();
  }
}
