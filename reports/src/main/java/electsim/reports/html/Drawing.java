package electsim.reports.html;

import electsim.reports.chart.Chart;
import electsim.reports.chart.LineChart;
import electsim.reports.chart.LineChart.Point;
import electsim.reports.chart.Pen;
import electsim.reports.chart.Scale;
import electsim.reports.html.Block.Figure;
import java.awt.Font;
import java.awt.font.FontRenderContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;

/** A figure, drawn: its two files, and a narrower layout for phones. */
final class Drawing {
  private static final int PHONE_WIDTH = 360;
  private static final int LONGEST_NAME = 90;

  private final Figure figure;
  private final String path;
  private final byte[] png;
  private final String svg;
  private final String phoneSvg;

  private Drawing(Figure figure, String path) {
    this.figure = figure;
    this.path = path;
    this.png = figure.chart().png();
    this.svg = figure.chart().svg(Chart.WIDTH);
    this.phoneSvg = figure.chart().svg(PHONE_WIDTH);
  }

  static List<Drawing> of(List<Figure> figures, String folder) {
    List<String> names = fileNames(figures);
    return IntStream.range(0, figures.size())
        .parallel()
        .mapToObj(i -> new Drawing(figures.get(i), folder + "/" + names.get(i)))
        .toList();
  }

  /** A figure's name may hold a user's text. Its files' holds only what every system allows. */
  private static List<String> fileNames(List<Figure> figures) {
    Set<String> taken = new HashSet<>();
    List<String> names = new ArrayList<>();
    for (Figure figure : figures) {
      String safe = figure.name().toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
      String stem =
          safe.substring(0, Math.min(safe.length(), LONGEST_NAME)).replaceAll("^-|-$", "");
      String name = stem;
      for (int copy = 2; !taken.add(name); copy++) {
        name = stem + "-" + copy;
      }
      names.add(name);
    }
    return names;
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
      chart.svg(PHONE_WIDTH);
      chart.png();
    }
  }

  Figure figure() {
    return figure;
  }

  /** Within the folder of results, without an extension. */
  String path() {
    return path;
  }

  byte[] png() {
    return png;
  }

  String svg() {
    return svg;
  }

  String phoneSvg() {
    return phoneSvg;
  }
}
