package electsim.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import electsim.reports.chart.Chart;
import electsim.reports.chart.Layout;
import electsim.reports.chart.Sheet;
import electsim.reports.chart.Size;
import electsim.reports.html.Drawing;
import electsim.scenarios.input.BadInput;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags with which {@code report} draws one chart, as a picocli mixin. */
final class FigureOptions {
  private static final List<String> FORMATS = List.of("svg", "png", "csv");
  private static final int PRINT_DPI = 300;
  private static final long MOST_PIXELS = 100_000_000;

  @Option(
      names = "--chart",
      paramLabel = "NAME",
      description =
          "Draws only this chart, such as outages. --out may then name an .svg, .png or .csv file.")
  @Nullable String name;

  @Option(
      names = "--size",
      paramLabel = "WxH",
      description = "The chart's size, such as 800x500, 85x60mm, or 3.5in for a width alone.")
  @Nullable String size;

  @Option(
      names = "--dpi",
      paramLabel = "N",
      description = "Of a PNG. Default: 300; or 96, a dot for each pixel, if --size is in pixels.")
  @Nullable Integer dpi;

  @Option(names = "--no-title", description = "Leaves out the chart's title.")
  boolean noTitle;

  @Option(names = "--no-notes", description = "Leaves out the small print under the title.")
  boolean noNotes;

  boolean isAnyGiven() {
    return size != null || dpi != null || noTitle || noNotes;
  }

  /** The format that a path's name asks for, if it is a chart's file and not a folder. */
  static Optional<String> format(Path path) {
    String name = String.valueOf(path.getFileName()).toLowerCase(Locale.ROOT);
    if (name.matches(".+\\.(pdf|eps|jpe?g|tiff?|gif|html)")) {
      throw BadInput.at(path, 0, "a chart is written as .svg, .png or .csv");
    }
    return FORMATS.stream().filter(each -> name.endsWith("." + each)).findFirst();
  }

  /** The name of the chart that was asked for, whole or by its first words. */
  static String choose(String wanted, Map<String, Chart> charts) {
    String stem = Drawing.stem(wanted.replaceAll("^.*charts/|\\.(svg|png)$", ""));
    List<String> near =
        charts.keySet().stream().filter(each -> each.startsWith(stem + "-")).toList();
    if (charts.containsKey(stem)) {
      return stem;
    } else if (near.size() == 1) {
      return near.get(0);
    }
    List<String> choices = near.isEmpty() ? List.copyOf(charts.keySet()) : near;
    throw new BadInput(
        "--chart: these results have no chart \"%s\"; choose from %s"
            .formatted(wanted, choices.isEmpty() ? "other results" : String.join(", ", choices)));
  }

  byte[] draw(Chart chart, String format) {
    if (format.equals("csv")) {
      return chart.csv().getBytes(UTF_8);
    }
    Drawing.requirePossible();
    Size asked = Size.parse("--size", size == null ? Layout.PAGE.width() + "px" : size);
    Sheet sheet = chart.layOut(new Layout(asked.width(), asked.height(), !noTitle, !noNotes));
    if (asked.height() != Layout.AS_NEEDED && sheet.height() > asked.height()) {
      throw new BadInput(
          "--size: at that width this chart needs a height of "
              + asked.spell(sheet.height())
              + "; give it that, give a width alone, or choose fewer results");
    }
    if (format.equals("svg")) {
      return sheet.svg().getBytes(UTF_8);
    }
    double dots =
        dpi != null ? dpi : size == null || asked.isLength() ? PRINT_DPI : Layout.PIXELS_PER_INCH;
    double density = dots / Layout.PIXELS_PER_INCH;
    if (dots < 30 || density * sheet.width() * density * sheet.height() > MOST_PIXELS) {
      throw new BadInput("--dpi must be at least 30, and leave the PNG under 100 million pixels");
    }
    return sheet.png(dots);
  }
}
