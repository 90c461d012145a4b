package electsim.experiments.tune;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.experiments.tune.Advice.Rate;
import electsim.experiments.tune.Advice.Side;
import electsim.experiments.tune.Advice.Status;
import electsim.reports.html.Block;
import electsim.reports.html.Block.Finding;
import electsim.reports.table.Format;
import electsim.reports.table.Table;
import electsim.reports.table.Table.Column;
import electsim.reports.table.Tone;
import electsim.scenarios.input.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Puts advice into words and tables, for a terminal or a page. */
record AdviceText(Advice advice, Budget budget) {
  private static final double HOUR_MS = 3_600_000;

  List<Block> blocks(Path folder) {
    List<Block> blocks = new ArrayList<>();
    blocks.add(new Block.Heading(advice.title()));
    blocks.add(new Block.Findings(findings()));
    blocks.add(new Block.Subheading(advice.after() == null ? "As it is" : "Before and after"));
    blocks.add(new Block.Tabular(comparison()));
    if (!advice.lines().isEmpty()) {
      String caution = advice.status() == Status.CONFIRMED ? "" : " (unconfirmed)";
      blocks.add(new Block.Subheading("For " + advice.configFile() + caution));
      blocks.add(new Block.Command(String.join("\n", advice.lines())));
    }
    if (!advice.tradeOff().isEmpty()) {
      blocks.add(new Block.Subheading("The trade-off, as the search estimates it"));
      blocks.add(new Block.Tabular(tradeOff()));
      blocks.add(new Block.Gallery(new TradeOffCharts(advice, budget).figures()));
    }
    if (!advice.notes().isEmpty()) {
      blocks.add(new Block.Subheading("Notes"));
      advice.notes().forEach(note -> blocks.add(new Block.Paragraph(note)));
    }
    if (advice.file() != null) {
      blocks.add(new Block.Subheading("The scenario with these settings, to run or check"));
      blocks.add(new Block.Command(folder.resolve(advice.file()).toString()));
    }
    return blocks;
  }

  private List<Finding> findings() {
    List<Finding> findings = new ArrayList<>(List.of(verdict()));
    if (advice.status() == Status.CONFIRMED || advice.status() == Status.UNCONFIRMED) {
      findings.add(Finding.plain(gain()));
    }
    for (String warning : advice.heeded()) {
      findings.add(Finding.plain("The new settings are rid of this warning: " + warning));
    }
    for (Failover failover : advice.before().failovers()) {
      if (advice.leftOut().contains(failover.loss())) {
        String why =
            failover.outages() == 0
                ? "it causes no outage."
                : "no leader follows it, even with a long timeout. Is a quorum left?";
        findings.add(new Finding("Left out: ", failover.loss() + ", since " + why, "", Tone.BAD));
      }
    }
    if (advice.work().timeLimitHit() && advice.status() != Status.UNCONFIRMED) {
      findings.add(Finding.plain("The time limit cut some of the measurements short."));
    }
    return findings;
  }

  private Finding verdict() {
    Rate rate = advice.outcome().needlessElections();
    String allowed = budget.spell(budget.count());
    String seen =
        Format.count(rate.count(), "needless election")
            + " in "
            + span(rate.simulatedMs())
            + " of simulated time";
    String bound = seen + ", so at most " + budget.spell(rate.upper()) + " with 95% confidence";
    String timeout = Format.duration(advice.outcome().timeoutMs());
    return switch (advice.status()) {
      case CONFIRMED ->
          new Finding("Confirmed: ", bound + ". The budget is " + allowed + ".", "", Tone.GOOD);
      case UNCONFIRMED ->
          bad(
              "Unconfirmed: ",
              (advice.work().searchCutShort()
                      ? "the time limit cut the search short, so other settings may be better. These had %s."
                      : "the time limit came after %s.")
                  .concat(" The budget is %s. Raise --time-limit.")
                  .formatted(bound, allowed));
      case NOTHING_TO_TUNE_AGAINST ->
          new Finding(
              "Nothing to tune against: ",
              "the scenario has no jitter, loss or pauses that trouble a leader, so only a perfect"
                  + " network is known to bear a shorter timeout. Keep the present settings.",
              "",
              Tone.PLAIN);
      case UNSTABLE ->
          bad(
              "No stable setting: ",
              "even the longest timeout, %s, had %s. The budget is %s."
                  .formatted(timeout, seen, allowed));
      case OUT_OF_TIME ->
          bad(
              "No stable setting in the time limit: ",
              "the last try, %s, is unconfirmed after %s. Raise --time-limit."
                  .formatted(timeout, bound));
      case NO_FAILOVER ->
          bad("No stable setting: ", "there is no failover that a timeout could help.");
    };
  }

  private static Finding bad(String subject, String predicate) {
    return new Finding(subject, predicate, "", Tone.BAD);
  }

  private String gain() {
    Side before = advice.before();
    Side after = advice.after();
    if (after == null) {
      return advice.work().searchCutShort()
          ? "These figures are of the present settings, since no better ones were found in the time."
          : "Keep the present settings: none that were found fail over sooner within the budget.";
    }
    String change =
        "A timeout of %s in place of %s takes the p99 failover from %s to %s."
            .formatted(
                Format.duration(after.timeoutMs()),
                Format.duration(before.timeoutMs()),
                duration(before.p99Ms()),
                duration(after.p99Ms()));
    Rate rate = before.needlessElections();
    return rate.lower() > budget.count()
        ? change
            + " The present settings are over the budget, at "
            + budget.spell(rate.rate())
            + "."
        : change;
  }

  private Table comparison() {
    List<Column> columns = new ArrayList<>(List.of(Column.text("")));
    if (advice.after() == null) {
      columns.add(Column.number("Present"));
    } else {
      columns.add(Column.number("Before"));
      columns.add(Column.number(advice.change() ? "After" : "Last tried"));
    }
    Table table = new Table(columns);
    for (String name : advice.before().settings().keySet()) {
      addRow(table, name, side -> setting(Objects.requireNonNull(side.settings().get(name))));
    }
    for (int i = 0; i < advice.before().failovers().size(); i++) {
      int index = i;
      String loss = advice.before().failovers().get(i).loss();
      addRow(table, "Failover, " + loss + ": p50, p99", side -> times(side.failovers().get(index)));
    }
    addRow(
        table,
        "Failovers timed",
        side -> Format.count(side.failovers().stream().mapToLong(Failover::outages).sum()));
    String per = "Needless elections per " + budget.per();
    addRow(table, per, side -> Format.number(side.needlessElections().rate()));
    addRow(table, "95% upper bound", side -> Format.number(side.needlessElections().upper()));
    addRow(table, "Simulated time behind it", side -> span(side.needlessElections().simulatedMs()));
    return table;
  }

  private void addRow(Table table, String name, Function<Side, String> cell) {
    Side after = advice.after();
    if (after == null) {
      table.addRow(name, cell.apply(advice.before()));
    } else {
      table.addRow(name, cell.apply(advice.before()), cell.apply(after));
    }
  }

  private Table tradeOff() {
    Table table =
        new Table(
            List.of(
                Column.number("Timeout"),
                Column.number("p99 failover"),
                Column.number("Needless elections per " + budget.per())));
    for (Advice.Point point : advice.tradeOff()) {
      Rate rate = point.needlessElections();
      table.addRow(
          Format.duration(point.timeoutMs()),
          duration(point.p99Ms()),
          rate.count() == 0 ? "none in " + span(rate.simulatedMs()) : Format.number(rate.rate()));
    }
    return table;
  }

  private static String times(Failover failover) {
    return failover.p99Ms() == null
        ? Format.duration(failover.orBeyond(null))
        : duration(failover.p50Ms()) + ", " + duration(failover.p99Ms());
  }

  private static String setting(JsonNode value) {
    if (value.path("type").asText().equals("uniform")) {
      return Json.plain(value.path("min")) + " to " + Json.plain(value.path("max"));
    }
    return value.isNull() ? "default" : Json.plain(value);
  }

  private static String duration(@Nullable Double ms) {
    return ms == null ? Format.BEYOND_LIMIT : Format.duration(ms);
  }

  /** A stretch of simulated time, such as "3 days". */
  static String span(double ms) {
    if (ms >= 48 * HOUR_MS) {
      return Format.number(ms / (24 * HOUR_MS)) + " days";
    }
    return ms >= 2 * HOUR_MS ? Format.number(ms / HOUR_MS) + " hours" : Format.duration(ms);
  }
}
