package electsim.reports.summary;

import electsim.reports.chart.Estimate;
import electsim.reports.chart.Scale;
import electsim.reports.html.Block;
import electsim.reports.html.Block.Note;
import electsim.reports.html.Block.Subheading;
import electsim.reports.html.Block.Tabular;
import electsim.reports.table.Format;
import electsim.reports.table.Table;
import electsim.reports.table.Table.Cell;
import electsim.reports.table.Table.Column;
import electsim.reports.table.Tone;
import electsim.scenarios.results.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The tables of results. A terminal gets fewer columns than a page. */
final class Tables {
  private record Field(String title, Function<Outcome, Cell> cell) {}

  private final Outcomes outcomes;
  private final boolean roomy;

  private Tables(Outcomes outcomes, boolean roomy) {
    this.outcomes = outcomes;
    this.roomy = roomy;
  }

  static List<Block> forTerminal(Outcomes outcomes) {
    return new Tables(outcomes, false).all();
  }

  static List<Block> forPage(Outcomes outcomes) {
    return new Tables(outcomes, true).all();
  }

  private List<Block> all() {
    List<Block> tables = new ArrayList<>();
    if (outcomes.any(result -> result.outages() > 0)) {
      tables.addAll(outages());
    }
    if (outcomes.isEventful() || Measure.NEEDLESS.occursIn(outcomes)) {
      tables.addAll(trials());
    }
    if (outcomes.any(result -> result.deadline() != null)) {
      Field limit = new Field("deadline", outcome -> limit(outcome.result().deadline()));
      Field late = new Field("outages that miss it", outcome -> deadline(outcome.result()));
      tables.addAll(captioned("The deadline", table(List.of(limit, late)), ""));
    }
    if (ClientMeasures.LATENCY.occursIn(outcomes)) {
      tables.addAll(requests());
    }
    if (outcomes.all().stream().anyMatch(o -> ClientMeasures.SURVIVAL.of(o).isKnown())) {
      tables.addAll(sessions());
    }
    return tables;
  }

  private List<Block> outages() {
    boolean unfinished = outcomes.any(result -> result.unfinished() > 0);
    boolean few = outcomes.any(r -> r.outages() > 0 && r.outages() < Measure.LEAST_FOR_P99);
    List<Field> fields = new ArrayList<>();
    fields.add(new Field("outages", Tables::outageCount));
    if (unfinished && !roomy) {
      fields.add(new Field("unfinished", o -> Cell.of(Format.count(o.result().unfinished()))));
    }
    fields.add(field(Measure.MEDIAN));
    if (roomy) {
      fields.addAll(fields(Measure.P99, Measure.MEAN));
    } else {
      fields.add(new Field("+/-", outcome -> Cell.of(margin(outcome.median()))));
      fields.add(field(Measure.P99));
    }
    fields.addAll(fields(Measure.MAX, Measure.DETECTED, Measure.ELECTED));
    if (roomy) {
      fields.add(field(Measure.AGREED));
    }
    fields.add(field(Measure.ELECTION_MESSAGES));
    if (roomy || !unfinished) {
      fields.add(field(Measure.ROUNDS));
    }
    String caption =
        roomy
            ? "An outage lasts until a leader serves. Detected, elected and agreed are medians, from"
                + " its start; messages and rounds are means per election. Small figures are 95%"
                + " confidence intervals."
            : "+/- is the median's 95% interval. Detected and elected are medians; messages and rounds, means.";
    return captioned(
        "Time without a serving leader",
        table(fields),
        caption
            + (unfinished ? " A figure among unfinished outages is > limit." : "")
            + (few ? " With under 100 outages, p99 is only the longest." : ""));
  }

  private List<Block> trials() {
    List<Field> fields = new ArrayList<>();
    fields.add(new Field("trials", o -> Cell.of(Format.count(o.result().trials()))));
    fields.addAll(
        fields(Measure.LENGTH, Measure.UNAVAILABLE, Measure.LEADER_CHANGES, Measure.NEEDLESS));
    if (Measure.SPLIT_BRAIN.occursIn(outcomes)) {
      fields.add(
          new Field(
              "split brain",
              o -> cell(Measure.SPLIT_BRAIN, o, Measure.SPLIT_BRAIN.of(o).value() > 0)));
    }
    if (roomy || Measure.STALE_LEADER.occursIn(outcomes)) {
      fields.add(field(Measure.STALE_LEADER));
    }
    if (roomy || fields.size() < 7) {
      fields.add(field(Measure.MESSAGES));
    }
    return captioned(
        "Means per trial",
        table(fields),
        "An election is needless if the old leader was neither stopped nor cut off.");
  }

  private List<Block> requests() {
    List<Field> fields = new ArrayList<>(fields(ClientMeasures.WRITES));
    if (ClientMeasures.READS.occursIn(outcomes)) {
      fields.add(field(ClientMeasures.READS));
    }
    fields.addAll(
        fields(
            ClientMeasures.LATENCY,
            ClientMeasures.LATENCY_P99,
            ClientMeasures.FAILED,
            ClientMeasures.STALL));
    return captioned(
        "Clients' requests",
        table(fields),
        "Latency is a median, from when a request fell due; \"> limit\" lies among those that failed."
            + " Failures are a mean per trial. The longest stall of writes is the trials' median.");
  }

  private List<Block> sessions() {
    return captioned(
        "Clients' sessions",
        table(
            fields(
                ClientMeasures.SURVIVAL,
                ClientMeasures.EXPIRED,
                ClientMeasures.DISCONNECTED,
                ClientMeasures.LOCK_GAP)),
        "Expiries are a mean per trial, and the times are medians.");
  }

  private static List<Block> captioned(String title, Table table, String caption) {
    return List.of(new Subheading(title), new Tabular(table), new Note(caption));
  }

  private Table table(List<Field> fields) {
    Map<String, List<Outcome>> groups = outcomes.groups();
    // The heading of an only group stands over the first column, and saves a row.
    String title = groups.size() == 1 ? groups.keySet().iterator().next() : "";
    List<Column> columns = new ArrayList<>(List.of(Column.text(title)));
    fields.forEach(field -> columns.add(Column.number(field.title())));
    Table table = new Table(columns);
    groups.forEach(
        (heading, group) -> {
          table.addGroup(groups.size() == 1 ? "" : heading);
          group.forEach(outcome -> table.addRow(row(outcome, fields)));
        });
    return table;
  }

  private static List<Cell> row(Outcome outcome, List<Field> fields) {
    boolean unsafe = outcome.result().violations().any();
    List<Cell> cells = new ArrayList<>();
    cells.add(unsafe ? Cell.of(outcome.label() + " (unsafe)", Tone.BAD) : Cell.of(outcome.label()));
    fields.forEach(field -> cells.add(field.cell().apply(outcome)));
    return cells;
  }

  private static List<Field> fields(Measure... measures) {
    return List.of(measures).stream().map(Tables::field).toList();
  }

  private static Field field(Measure measure) {
    return new Field(
        measure.name(), o -> cell(measure, o, Double.isInfinite(measure.of(o).value())));
  }

  private static Cell cell(Measure measure, Outcome outcome, boolean bad) {
    Estimate figure = measure.of(outcome);
    Scale scale = measure.scale();
    return new Cell(
        scale.format(figure.value()), scale.interval(figure), bad ? Tone.BAD : Tone.PLAIN);
  }

  /** A page says under the count how many are unfinished, and a terminal in a column. */
  private static Cell outageCount(Outcome outcome) {
    long unfinished = outcome.result().unfinished();
    String count = Format.count(outcome.result().outages());
    return unfinished == 0
        ? Cell.of(count)
        : new Cell(count, Format.count(unfinished) + " unfinished", Tone.BAD);
  }

  /** The longer arm of an interval, as a share of the value. */
  private static String margin(Estimate figure) {
    double arm = Math.max(figure.high() - figure.value(), figure.value() - figure.low());
    double share = arm / figure.value();
    return !Double.isFinite(share) ? Format.NONE : share < 0.001 ? "<0.1%" : Format.share(share);
  }

  private static Cell limit(Result.@Nullable Deadline deadline) {
    return Cell.of(deadline == null ? Format.NONE : Format.duration(deadline.limitMs()));
  }

  private static Cell deadline(Result result) {
    Result.Deadline deadline = result.deadline();
    if (deadline == null || deadline.share() == null || deadline.ci95() == null) {
      return Cell.of(Format.NONE);
    }
    Double high = deadline.ci95().high();
    Estimate share = new Estimate(deadline.share(), deadline.ci95().low(), high == null ? 1 : high);
    return new Cell(Format.share(share.value()), Scale.share("").interval(share), Tone.PLAIN);
  }
}
