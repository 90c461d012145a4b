package electsim.experiments.paper;

import electsim.experiments.paper.Claim.Evidence;
import electsim.reports.html.Block.Finding;
import electsim.reports.html.Block.Findings;
import electsim.reports.table.Format;
import electsim.reports.table.Table;
import electsim.reports.table.Table.Cell;
import electsim.reports.table.Table.Column;
import electsim.reports.table.Tone;
import java.util.List;
import java.util.function.Function;

/** The claims as a reader sees them. */
final class ClaimTables {
  private ClaimTables() {}

  /** A sentence or two about each claim. */
  static Findings about(List<Claim> claims, Function<Claim, String> text) {
    return new Findings(
        claims.stream()
            .map(claim -> new Finding(claim.topic() + ".", " " + text.apply(claim), "", Tone.PLAIN))
            .toList());
  }

  static Table evidence(List<Claim> claims) {
    Table table =
        new Table(
            List.of(
                Column.text("set-up"),
                Column.number("timeouts of both"),
                Column.number("baseline"),
                Column.number("optimised"),
                Column.number("95% interval"),
                Column.text("met")));
    for (Claim claim : claims) {
      table.addGroup(
          "%s, %s (%s): %s"
              .formatted(claim.topic(), claim.claimed(), claim.figure(), claim.verdict().words));
      for (Evidence each : claim.evidence()) {
        table.addRow(
            List.of(
                Cell.of(each.setUp()),
                Cell.of(each.timeouts()),
                Cell.of(Format.number(each.baseline())),
                Cell.of(Format.number(each.optimized())),
                Cell.of(claim.text(each.simulated())),
                Cell.of(each.met() ? "yes" : "no: " + each.shortfall(), Tone.of(each.met()))));
      }
    }
    return table;
  }

  static Table failureRates(List<Load> loads) {
    Table table =
        new Table(
            List.of(
                Column.text("failure"),
                Column.text("baseline"),
                Column.number("its timeouts"),
                Column.number("outages, ms"),
                Column.number("one every"),
                Column.number("simulated")));
    for (Load load : loads) {
      for (FailureRate rate : load.rates()) {
        table.addGroup(
            "%s, %s; the optimised timeouts are %s"
                .formatted(
                    load.target().title(),
                    Format.change(rate.claimed()),
                    rate.optimized().timeouts().text()));
        boolean exists = !Double.isNaN(rate.periodMs());
        FailureRate.Recurring recurring = rate.recurring();
        table.addRow(
            rate.failure(),
            rate.baseline().label().equals(load.target().family().fair) ? "fair" : "stock",
            rate.baseline().timeouts().text(),
            Format.number(FailureRate.outageMs(rate.baseline()))
                + " to "
                + Format.number(FailureRate.outageMs(rate.optimized())),
            exists ? Format.duration(rate.periodMs()) : "no rate",
            recurring != null ? Gains.text(recurring.change()) : exists ? "too long" : "");
      }
    }
    return table;
  }
}
