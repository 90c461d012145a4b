package electsim.reports.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import electsim.reports.html.Block.Gallery;
import electsim.reports.html.Block.Heading;
import electsim.reports.html.Block.Listing;
import electsim.reports.html.Block.Markup;
import electsim.reports.html.Block.Note;
import electsim.reports.html.Block.Tabular;
import electsim.reports.table.Table;
import electsim.reports.table.Table.Cell;
import electsim.scenarios.results.Version;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** Turns a report's blocks into what {@code report.mustache} shows. */
final class ReportPage {
  private static final int MOST_BYTES = 3_000_000;

  private record Model(
      Report report, String version, List<Anchor> anchors, List<Map<String, Object>> blocks) {}

  private record Anchor(String id, String text) {}

  private record Picture(String description, String name, String wide, String narrow, String csv) {}

  private record Saved(Listing listing, String address) {}

  private record Grid(List<Table.Column> columns, int span, List<Rows> groups) {}

  private record Rows(String heading, List<Row> rows) {}

  private record Row(List<Datum> cells) {}

  private record Datum(Cell cell, boolean numeric) {}

  private final Report report;
  private final List<Drawing> drawings;
  private final boolean withPhoneCharts;
  private final List<Anchor> anchors = new ArrayList<>();

  private ReportPage(Report report, List<Drawing> drawings, boolean withPhoneCharts) {
    this.report = report;
    this.drawings = drawings;
    this.withPhoneCharts = withPhoneCharts;
  }

  /**
   * A page that would be too large to mail does without each chart's second drawing, for phones.
   */
  static String whole(Report report, List<Drawing> drawings) {
    String full = new ReportPage(report, drawings, true).html();
    return full.getBytes(UTF_8).length < MOST_BYTES
        ? full
        : new ReportPage(report, drawings, false).html();
  }

  static String fragment(Report report, List<Drawing> drawings) {
    return new ReportPage(report, drawings, true).render("blocks");
  }

  static String style() {
    return Templates.resource(Report.class, "report.css");
  }

  static String script() {
    return Templates.resource(Report.class, "figures.js");
  }

  private String render(String template) {
    List<Map<String, Object>> blocks = report.blocks().stream().map(this::view).toList();
    return Templates.render(
        Report.class, template, new Model(report, Version.get(), anchors, blocks));
  }

  private String html() {
    String body = render("report");
    List<String> styles = new ArrayList<>(List.of(style()));
    List<String> scripts = new ArrayList<>(List.of(script()));
    for (Block block : report.blocks()) {
      if (block instanceof Markup markup) {
        styles.addAll(markup.styles());
        scripts.addAll(markup.scripts());
      }
    }
    return new Page(report.title(), body, styles, scripts).html();
  }

  /** A map with one key, the name of the template's section for this kind of block. */
  private Map<String, Object> view(Block block) {
    Object view = block;
    if (block instanceof Heading heading) {
      view = anchor(heading);
    } else if (block instanceof Tabular tabular) {
      view = grid(tabular.table());
    } else if (block instanceof Listing listing) {
      view = new Saved(listing, address("application/json", listing.text()));
    } else if (block instanceof Gallery gallery) {
      if (drawings.isEmpty() && !gallery.figures().isEmpty()) {
        return view(new Note(Drawing.NO_FONTS));
      }
      view = Map.of("pictures", pictures(gallery));
    }
    return Map.of(block.getClass().getSimpleName(), view);
  }

  private Anchor anchor(Heading heading) {
    String id = heading.text().toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
    Anchor anchor = new Anchor("section-" + id, heading.text());
    anchors.add(anchor);
    return anchor;
  }

  private static Grid grid(Table table) {
    List<Rows> groups = new ArrayList<>();
    for (Table.Group group : table.groups()) {
      groups.add(
          new Rows(group.heading(), group.rows().stream().map(row -> row(table, row)).toList()));
    }
    return new Grid(table.columns(), table.columns().size(), groups);
  }

  private static Row row(Table table, List<Cell> cells) {
    return new Row(
        IntStream.range(0, cells.size())
            .mapToObj(i -> new Datum(cells.get(i), table.columns().get(i).numeric()))
            .toList());
  }

  /** Charts are images, not markup, so nothing in one can reach the page around it. */
  private List<Picture> pictures(Gallery gallery) {
    return drawings.stream()
        .filter(
            drawing -> gallery.figures().stream().anyMatch(each -> each.chart() == drawing.chart()))
        .map(
            drawing ->
                new Picture(
                    drawing.chart().title() + ". " + drawing.chart().note(),
                    drawing.name(),
                    address("image/svg+xml", drawing.svg()),
                    withPhoneCharts ? address("image/svg+xml", drawing.phoneSvg()) : "",
                    address("text/csv;charset=utf-8", drawing.chart().csv())))
        .toList();
  }

  private static String address(String type, String text) {
    return "data:" + type + ";base64," + Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
  }
}
