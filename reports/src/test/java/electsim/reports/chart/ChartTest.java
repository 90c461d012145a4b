package electsim.reports.chart;

import static org.assertj.core.api.Assertions.assertThat;

import electsim.reports.chart.Chart.Sheet;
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
      @ForAll("data") @Size(min = 1, max = 8) List<Datum> data, @ForAll boolean phone)
      throws Exception {
    for (Chart chart : charts(data)) {
      Sheet sheet = chart.layOut(phone ? 360 : Chart.WIDTH);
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
      String svg = chart.svg(Chart.WIDTH);
      Document parsed = parser().parse(new InputSource(new StringReader(svg)));

      assertThat(svg).doesNotContain("DOCTYPE");
      assertThat(parsed.getElementsByTagName("b").getLength()).isZero();
      assertThat(parsed.getDocumentElement().getTextContent()).contains("</text><b>&é");
    }
  }

  @Test
  void everyKindOfChartPaintsItsDataInThePensColour() throws Exception {
    for (Chart chart : charts(List.of(new Datum("a", 2), new Datum("b", 6), new Datum("c", 14)))) {
      BufferedImage image = ImageIO.read(new ByteArrayInputStream(chart.png()));
      // Below the legend, only the second series is orange.
      int top = image.getHeight() / 3;
      int[] pixels =
          image.getRGB(
              0, top, image.getWidth(), image.getHeight() - top, null, 0, image.getWidth());

      assertThat(image.getWidth()).isEqualTo(2 * Chart.WIDTH);
      assertThat(IntStream.of(pixels).filter(rgb -> (rgb >> 16 & 255) - (rgb & 255) > 50).count())
          .isGreaterThan(50);
    }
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
    rows.addGroup(first);
    for (int i = 0; i < data.size(); i++) {
      Datum datum = data.get(i);
      Pen pen = Palette.nth(i);
      Estimate value = new Estimate(datum.ms(), 0.9 * datum.ms(), 1.1 * datum.ms());
      rows.addBar(datum.label(), pen, value);
      lines.addLine(datum.label(), pen, List.of(new Point(0, value), new Point(i, value)));
      map.addCell(i, i, pen, datum.ms());
    }
    return List.of(rows, lines, map);
  }

  private static List<String> words(Chart chart) throws Exception {
    return texts(chart.layOut(Chart.WIDTH)).stream().map(Text::words).toList();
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
