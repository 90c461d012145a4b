package electsim.reports.html;

import electsim.reports.chart.Chart;
import electsim.reports.chart.Layout;
import electsim.reports.chart.LineChart;
import electsim.reports.chart.LineChart.Point;
import electsim.reports.chart.Pen;
import electsim.reports.chart.Scale;
import electsim.reports.chart.Sheet;
import electsim.reports.html.Block.Figure;
import electsim.scenarios.input.BadInput;
import java.awt.Font;
import java.awt.font.FontRenderContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A figure, drawn: its two files, and a narrower layout for phones. */
public final class Drawing {
  static final String NO_FONTS =
      "No charts were drawn, because Java found no font. Install some (on Debian, fontconfig and"
          + " fonts-dejavu-core), then run \"electsim report\" on the folder of results.";

  /** Twice the screen's, which is 300 dots an inch if it is printed four inches wide. */
  private static final double DOTS_PER_INCH = 2 * Layout.PIXELS_PER_INCH;

  private static final int LONGEST_NAME = 90;

  private final Chart chart;
  private final String name;
  private final Sheet sheet;
  private final String svg;
  private final String phoneSvg;

  private Drawing(String name, Chart chart) {
    this.chart = chart;
    this.name = name;
    this.sheet = chart.layOut(Layout.PAGE);
    this.svg = sheet.svg();
    this.phoneSvg = chart.layOut(Layout.PHONE).svg();
  }

  /** Gives none if Java has no font. */
  static List<Drawing> of(List<Figure> figures) {
    if (!isPossible()) {
      return List.of();
    }
    return List.copyOf(byName(figures).entrySet()).parallelStream()
        .map(named -> new Drawing(named.getKey(), named.getValue()))
        .toList();
  }

  /** The charts, in order, by the names of their files without an extension. */
  public static Map<String, Chart> byName(List<Figure> figures) {
    Map<String, Chart> charts = new LinkedHashMap<>();
    for (Figure figure : figures) {
      String stem = stem(figure.name());
      String name = stem;
      for (int copy = 2; charts.putIfAbsent(name, figure.chart()) != null; copy++) {
        name = stem + "-" + copy;
      }
    }
    return charts;
  }

  /** A figure's name may hold a user's text. Its files' holds only what every system allows. */
  public static String stem(String name) {
    String safe = name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
    return safe.substring(0, Math.min(safe.length(), LONGEST_NAME)).replaceAll("^-|-$", "");
  }

  public static void requirePossible() {
    if (!isPossible()) {
      throw new BadInput(NO_FONTS);
    }
  }

  /** Slim containers often lack fonts, and Java then fails in one of several ways. */
  static boolean isPossible() {
    System.getProperties().putIfAbsent("java.awt.headless", "true");
    try {
      FontRenderContext context = new FontRenderContext(null, true, true);
      return !new Font(Font.SANS_SERIF, Font.PLAIN, 12).getStringBounds("x", context).isEmpty();
    } catch (RuntimeException | InternalError | LinkageError noFonts) {
      return false;
    }
  }

  static void warmUp() {
    if (isPossible()) {
      LineChart chart = new LineChart("x", "x", Scale.time("x"), Scale.share("x"));
      chart.addLine("x", Pen.NEUTRAL, List.of(new Point(0, 0), new Point(1, 1)));
      of(List.of(new Figure("x", chart))).forEach(Drawing::png);
    }
  }

  Chart chart() {
    return chart;
  }

  String name() {
    return name;
  }

  byte[] png() {
    return sheet.png(DOTS_PER_INCH);
  }

  String svg() {
    return svg;
  }

  String phoneSvg() {
    return phoneSvg;
  }
}
