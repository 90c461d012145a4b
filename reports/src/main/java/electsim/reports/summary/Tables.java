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
import electsim.scenarios.results.Percentile;
import electsim.scenarios.results.Result;
import electsim.scenarios.results.Statistic;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The tables of results. A terminal gets fewer columns than a page. */
final class Tables {
  private record Field(String title, Function<Outcome, Cell> cell) {}

  private static final String INTERVAL = "95% interval";

  private final Outcomes outcomes;
  private final boolean roomy;
  private final List<Percentile> further;

  private Tables(Outcomes outcomes, boolean roomy) {
    this.outcomes = outcomes;
    this.roomy = roomy;
    this.further = outcomes.furtherPercentiles();
  }

  static List<Block> forTerminal(Outcomes outcomes) {
    return new Tables(outcomes, false).all();
  }

  static List<Block> forPage(Outcomes outcomes) {
    return new Tables(outcomes, true).all();
  }

  /** What clients saw comes first, and the leader's figures explain it. */
  private List<Block> all() {
    List<Block> tables = new ArrayList<>();
    if (outcomes.any(Result::hasRequests)) {
      tables.addAll(interruptions());
    }
    tables.addAll(ProcedureTables.of(outcomes, roomy));
    if (ClientMeasures.SURVIVAL.appliesIn(outcomes)) {
      tables.addAll(sessions());
    }
    if (outcomes.any(result -> result.outages() > 0)) {
      tables.addAll(outages());
    }
    if (!further.isEmpty() && outcomes.any(result -> result.headline().count() > 0)) {
      tables.addAll(percentiles());
    }
    if (outcomes.any(result -> result.deadline() != null)) {
      tables.addAll(deadline());
    }
    if (outcomes.isEventful() || Measure.NEEDLESS.occursIn(outcomes)) {
      tables.addAll(trials());
    }
    if (outcomes.any(Result::hasRequests)) {
      tables.addAll(requests());
    }
    return tables;
  }

  private List<Block> interruptions() {
    List<Field> fields = spread("trials", Result::headline);
    if (outcomes.any(result -> result.outages() > 0)) {
      fields.add(new Field("leader's outage", outcome -> cell(Measure.SERVING, outcome)));
    }
    String idle =
        outcomes.any(result -> !result.hasRequests())
            ? " An idle cluster's figures are those of its outages."
            : "";
    return captioned(
        outcomes.headlineTitle(),
        table(fields),
        "Each trial's longest time in which clients waited with no success, or had no leader."
            + (outcomes.any(result -> result.outages() > 0)
                ? " The leader's outage is a median."
                : "")
            + idle
            + notes(Result::headline));
  }

  private List<Block> outages() {
    List<Field> fields = spread("outages", Result::servingMs);
    fields.addAll(fields(Measure.DETECTED, Measure.ELECTED));
    if (roomy) {
      fields.add(field(Measure.AGREED));
    }
    fields.add(field(Measure.ELECTION_MESSAGES));
    if (roomy || !outcomes.any(result -> result.unfinished() > 0)) {
      fields.add(field(Measure.ROUNDS));
    }
    String caption =
        roomy
            ? "An outage lasts until a leader serves. Detected, elected and agreed are medians, from"
                + " its start; messages and rounds are means per election."
            : "Detected and elected are medians; messages and rounds, means.";
    return captioned(
        "Time without a serving leader", table(fields), caption + notes(Result::servingMs));
  }

  /**
   * How many times there were, and how long. A terminal has a column for what a page puts below.
   */
  private List<Field> spread(String counted, Function<Result, Statistic> times) {
    Measure median = Measure.medianTime("median", "", times);
    List<Field> fields = new ArrayList<>();
    fields.add(new Field(counted, outcome -> count(times.apply(outcome.result()))));
    if (!roomy && outcomes.any(result -> times.apply(result).unfinished() > 0)) {
      fields.add(
          new Field(
              "unfinished", o -> Cell.of(Format.count(times.apply(o.result()).unfinished()))));
    }
    fields.add(field(median));
    if (!roomy) {
      fields.add(new Field("+/-", outcome -> Cell.of(margin(median.of(outcome)))));
    }
    fields.add(field(Measure.percentile(Percentile.P99, times)));
    if (roomy) {
      fields.add(field(Measure.mean("mean", Scale.time(""), times)));
    }
    fields.add(field(Measure.max(times)));
    return fields;
  }

  /** What the columns of {@link #spread} need explained, after a space. */
  private String notes(Function<Result, Statistic> times) {
    List<Statistic> all = outcomes.all().stream().map(o -> times.apply(o.result())).toList();
    return (roomy
            ? " Small figures are 95% confidence intervals."
            : " +/- is the median's 95% interval.")
        + (all.stream().anyMatch(each -> each.unfinished() > 0)
            ? " A figure among those that never ended is > limit."
            : "")
        + (all.stream().anyMatch(each -> each.count() > 0 && each.count() < Measure.LEAST_FOR_P99)
            ? " With fewer than 100, p99 is only the longest."
            : "");
  }

  /** A row for each percentile, since a terminal has no room for many columns with intervals. */
  private List<Block> percentiles() {
    List<Column> columns =
        List.of(
            Column.text(""),
            Column.text("percentile"),
            Column.number("time"),
            Column.number(INTERVAL));
    Table table = new Table(columns);
    outcomes
        .groups()
        .forEach(
            (heading, group) -> {
              table.addGroup(heading);
              for (Outcome outcome : group) {
                further.forEach(percentile -> addPercentile(table, outcome, percentile));
              }
            });
    return captioned(
        outcomes.headlineTitle() + ": further percentiles",
        table,
        "An interval with no upper end needs more trials. summary.json has these percentiles of"
            + " every figure.");
  }

  private static void addPercentile(Table table, Outcome outcome, Percentile percentile) {
    Measure measure = Measure.percentile(percentile, Result::headline);
    Estimate figure = measure.of(outcome);
    table.addRow(
        outcome.label(),
        percentile.label(),
        measure.scale().format(figure.value()),
        bounds(measure, outcome));
  }

  private List<Block> deadline() {
    List<Field> fields = new ArrayList<>();
    fields.add(new Field("deadline", outcome -> limit(outcome.result().deadline())));
    for (Measure share : List.of(ClientMeasures.LATE_TRIALS, Measure.LATE_OUTAGES)) {
      if (share.appliesIn(outcomes) || share.equals(Measure.LATE_OUTAGES)) {
        fields.add(field(share));
        if (!roomy) {
          fields.add(new Field("at most", outcome -> Cell.of(upperBound(share, outcome))));
        }
      }
    }
    return captioned(
        "The deadline",
        table(fields),
        (ClientMeasures.LATE_TRIALS.appliesIn(outcomes)
                ? "A trial misses it if its clients go longer than that without a successful write."
                : "")
            + (roomy ? "" : " At most is the top of the share's 95% interval."));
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
    return List.of(new Subheading(title), new Tabular(table), new Note(caption.strip()));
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
    return new Field(measure.name(), outcome -> cell(measure, outcome));
  }

  private static Cell cell(Measure measure, Outcome outcome) {
    return cell(measure, outcome, Double.isInfinite(measure.of(outcome).value()));
  }

  private static Cell cell(Measure measure, Outcome outcome, boolean bad) {
    Estimate figure = measure.of(outcome);
    String interval = isUnbounded(figure) ? "" : measure.scale().interval(figure);
    return new Cell(measure.scale().format(figure.value()), interval, bad ? Tone.BAD : Tone.PLAIN);
  }

  private static boolean isUnbounded(Estimate figure) {
    return figure.low() == 0 && Double.isInfinite(figure.high());
  }

  /** An interval for a column of its own. */
  private static String bounds(Measure measure, Outcome outcome) {
    Estimate figure = measure.of(outcome);
    if (!figure.isKnown() || isUnbounded(figure)) {
      return Format.NONE;
    }
    String interval = measure.scale().interval(figure);
    return interval.isEmpty() ? measure.scale().format(figure.value()) : interval;
  }

  private static String upperBound(Measure share, Outcome outcome) {
    return Format.share(share.of(outcome).high());
  }

  private static Cell count(Statistic times) {
    String count = Format.count(times.count());
    return times.unfinished() == 0
        ? Cell.of(count)
        : new Cell(count, Format.count(times.unfinished()) + " unfinished", Tone.BAD);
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
}
