package electsim.experiments.availability;

import electsim.experiments.availability.AvailabilityReport.Verdict;
import electsim.reports.html.Block;
import electsim.reports.table.Format;
import electsim.reports.table.Table;
import electsim.reports.table.Table.Cell;
import electsim.reports.table.Table.Column;
import electsim.reports.table.Tone;
import electsim.scenarios.format.Expectation;
import electsim.scenarios.results.Identity;
import electsim.scenarios.results.LongRun;
import electsim.scenarios.results.LongRun.Figure;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;

/** The sentences and tables of a report on the long run. */
record AvailabilityText(List<LongRun> results, List<Verdict> verdicts) {
  private static final int MOST_SENTENCES = 6;

  /** With {@code asPage}, it has charts, and says how the figures were made. */
  List<Block> blocks(boolean asPage) {
    List<Block> blocks = new ArrayList<>();
    if (results.size() <= MOST_SENTENCES) {
      blocks.add(new Block.Findings(results.stream().map(this::finding).toList()));
    }
    List<Block.Alert> alerts = results.stream().flatMap(AvailabilityText::alerts).toList();
    if (!alerts.isEmpty()) {
      blocks.add(new Block.Alerts(alerts));
    }
    AvailabilityCharts charts = new AvailabilityCharts(results);
    blocks.add(new Block.Heading("A year on average"));
    blocks.add(new Block.Tabular(overview()));
    blocks.add(new Block.Note(meaning()));
    blocks.add(new Block.Gallery(asPage ? charts.ofTheYear() : List.of()));
    blocks.add(new Block.Heading("Causes"));
    blocks.add(new Block.Gallery(asPage ? charts.ofTheCauses() : List.of()));
    blocks.add(new Block.Tabular(causes()));
    if (!verdicts.isEmpty()) {
      blocks.add(new Block.Heading("Expectations"));
      blocks.add(new Block.Tabular(expectations()));
    }
    if (asPage) {
      blocks.add(new Block.Heading("What was simulated"));
      blocks.add(new Block.Tabular(work()));
    }
    return blocks;
  }

  private Block.Finding finding(LongRun result) {
    Figure down = result.downtimeMsPerYear();
    CauseName chief =
        Collections.max(List.of(CauseName.values()), Comparator.comparing(c -> c.shareIn(result)));
    String predicate =
        down.mean() == null
            ? " was never seen down. It is down for %s a year."
                .formatted(spell(down, Format::duration))
            : " is down for %s a year (%s nines), %s of it for %s. The chance that a year misses %s%% is %s."
                .formatted(
                    Format.duration(down.mean()),
                    nines(result),
                    Format.share(chief.shareIn(result)),
                    chief.words,
                    Expectation.spell(result.objective().percent()),
                    spell(result.objective().missChance(), Format::share));
    String colour = new AvailabilityCharts(results).palette().pen(result.label()).hex();
    return new Block.Finding(result.title(), predicate, colour, Tone.PLAIN);
  }

  private static Stream<Block.Alert> alerts(LongRun result) {
    LongRun.Work work = result.work();
    List<Block.Alert> alerts = new ArrayList<>();
    if (work.unsafeTrials() > 0) {
      String text =
          "%s: %s had split brain, a lost write or diverged logs. \"electsim check\" finds a short example.";
      alerts.add(
          new Block.Alert(
              "Violation",
              text.formatted(result.title(), Format.count(work.unsafeTrials(), "trial"))));
    }
    if (work.stuckRounds() > 0) {
      String text =
          "%s: the procedure got stuck in %s of %s. The operator is taken to try again at the next.";
      alerts.add(
          new Block.Alert(
              "Stuck",
              text.formatted(
                  result.title(),
                  Format.count(work.stuckRounds()),
                  Format.count(work.rounds(), "round"))));
    }
    if (!work.precise()) {
      String text =
          "%s: the time ran out with the yearly downtime at %s, which is wider than ±%s. Raise --time-limit.";
      alerts.add(
          new Block.Alert(
              "Time limit",
              text.formatted(
                  result.title(),
                  durations(result.downtimeMsPerYear()),
                  Format.share(Study.PRECISION))));
    }
    return alerts.stream();
  }

  private String meaning() {
    long withClients = results.stream().filter(LongRun::seenByClients).count();
    String cluster = "the time in which not just one leader serves";
    String clients =
        "the time for which clients wait in vain, in an outage or beyond their timeout";
    return "Downtime is "
        + (withClients == 0
            ? cluster
            : withClients == results.size()
                ? clients
                : clients + " or, with no workload, " + cluster)
        + ". What was never seen is given by its upper bound.";
  }

  private Table overview() {
    String objective = Expectation.spell(results.get(0).objective().percent());
    Table table =
        new Table(
            List.of(
                Column.text("algorithm"),
                Column.number("availability"),
                Column.number("nines"),
                Column.number("downtime"),
                Column.number("95% interval"),
                Column.number("outages"),
                Column.number("misses " + objective + "%")));
    for (LongRun result : results) {
      table.addGroup(Identity.where(result.variant(), result.point()));
      table.addRow(
          List.of(
              Cell.of(result.label()),
              Cell.of(percent(result.availability())),
              Cell.of(nines(result)),
              Cell.of(spell(result.downtimeMsPerYear(), Format::duration)),
              Cell.of(durations(result.downtimeMsPerYear())),
              cell(result.outagesPerYear(), Format::number),
              cell(result.objective().missChance(), Format::share)));
    }
    return table;
  }

  private Table causes() {
    Table table =
        new Table(
            List.of(
                Column.text("cause"),
                Column.number("share"),
                Column.number("downtime"),
                Column.number("95% interval"),
                Column.number("outages")));
    for (LongRun result : results) {
      table.addGroup(result.title());
      for (CauseName cause : CauseName.values()) {
        cause.in(result).ifPresent(part -> table.addRow(row(cause, part)));
      }
    }
    return table;
  }

  private static List<Cell> row(CauseName cause, LongRun.Part part) {
    return List.of(
        Cell.of(cause.words),
        Cell.of(part.share() == null ? "not seen" : Format.share(part.share())),
        Cell.of(spell(part.downtimeMsPerYear(), Format::duration)),
        Cell.of(part.share() == null ? "" : durations(part.downtimeMsPerYear())),
        cell(part.outagesPerYear(), Format::number));
  }

  private Table expectations() {
    Table table = new Table(List.of(Column.text("expectation"), Column.text("verdict")));
    for (Verdict verdict : verdicts) {
      Cell outcome = Cell.of(verdict.met() ? "met" : "FAILED", Tone.of(verdict.met()));
      table.addRow(List.of(Cell.of(verdict.sentence()), outcome));
    }
    return table;
  }

  private Table work() {
    Table table =
        new Table(
            List.of(
                Column.text("result"),
                Column.number("trials"),
                Column.number("rare coincidences"),
                Column.number("events"),
                Column.number("time not skipped")));
    for (LongRun result : results) {
      LongRun.Work work = result.work();
      table.addRow(
          result.title(),
          Format.count(work.trials()),
          Format.count(work.coincidences()),
          Format.count(work.events()),
          Format.duration((double) work.simulatedMs()));
    }
    return table;
  }

  private static Cell cell(Figure figure, DoubleFunction<String> format) {
    String interval = format.apply(figure.low()) + " – " + format.apply(figure.high());
    return new Cell(spell(figure, format), figure.mean() == null ? "" : interval, Tone.PLAIN);
  }

  private static String spell(Figure figure, DoubleFunction<String> format) {
    return figure.mean() == null ? "< " + format.apply(figure.high()) : format.apply(figure.mean());
  }

  private static String durations(Figure figure) {
    return Format.durations(figure.low(), figure.high());
  }

  /** Rounded down, since 4.99 nines are not five. */
  private static String nines(LongRun result) {
    Double mean = result.nines().mean();
    BigDecimal nines = BigDecimal.valueOf(mean == null ? result.nines().low() : mean);
    return (mean == null ? "> " : "") + nines.setScale(2, RoundingMode.FLOOR);
  }

  /** With two digits after the nines. */
  private static String percent(Figure availability) {
    Double mean = availability.mean();
    BigDecimal down = BigDecimal.valueOf(100 * (1 - (mean == null ? availability.low() : mean)));
    BigDecimal up =
        BigDecimal.valueOf(100).subtract(down.round(new MathContext(2, RoundingMode.UP)));
    return (mean == null ? "> " : "") + up.stripTrailingZeros().toPlainString() + "%";
  }
}
