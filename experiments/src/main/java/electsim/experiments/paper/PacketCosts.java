package electsim.experiments.paper;

import electsim.experiments.reproduce.Lab;
import electsim.reports.chart.Estimate;
import electsim.reports.table.Format;
import electsim.reports.table.Table;
import electsim.reports.table.Table.Cell;
import electsim.reports.table.Table.Column;
import electsim.reports.table.Tone;
import electsim.scenarios.Scenario;
import java.util.ArrayList;
import java.util.List;

/**
 * How a claim's gains in the steady state depend on {@code host.packetShare}. That share of a
 * message's cost is all that batching can save, and it is an assumption.
 */
record PacketCosts(Load.Target target, List<Gain> gains) {
  private static final List<Double> SHARES = List.of(0.0, 0.25, 0.5, 0.75, 1.0);

  /** The optimised algorithm against the fair baseline. */
  record Gain(String setUp, double packetShare, Estimate change) {}

  static PacketCosts of(Load load, Lab lab) {
    Load.Target target = load.target();
    List<Gain> gains = new ArrayList<>();
    for (Lineup lineup : load.steady()) {
      Entrant fair = lineup.fair(target.family());
      Entrant optimized = lineup.get(target.family().optimized);
      for (double share : SHARES) {
        Estimate change =
            Gains.change(
                target.of(at(share, fair, lineup, lab)),
                target.of(at(share, optimized, lineup, lab)));
        gains.add(new Gain(lineup.variant(), share, change));
      }
    }
    return new PacketCosts(target, gains);
  }

  private static Entrant at(double share, Entrant entrant, Lineup lineup, Lab lab) {
    if (share == lineup.packetShare()) {
      return entrant;
    }
    Scenario changed = lineup.scenario().only(entrant.subject()).with("host.packetShare", share);
    return new Entrant(changed.cases().get(0), lab.run(changed).result());
  }

  boolean meets(Gain gain) {
    return Gains.reaches(gain.change(), target.change());
  }

  /** Names the shares at which some load shows the claimed gain. */
  String finding() {
    List<Double> shares =
        gains.stream().filter(this::meets).map(Gain::packetShare).distinct().sorted().toList();
    String where =
        shares.size() == SHARES.size()
            ? "is met at every share"
            : shares.isEmpty()
                ? "is met at no share"
                : "is met only at " + Format.list(shares.stream().map(Format::share).toList());
    return "Without failures, the claim for " + target.title() + " " + where + ".";
  }

  static Table table(List<PacketCosts> claims) {
    List<Column> columns = new ArrayList<>(List.of(Column.text("the packet's share")));
    SHARES.forEach(share -> columns.add(Column.number(Format.share(share))));
    Table table = new Table(columns);
    for (PacketCosts claim : claims) {
      table.addGroup(claim.target.title() + ", claimed " + Format.change(claim.target.change()));
      for (int first = 0; first < claim.gains.size(); first += SHARES.size()) {
        List<Cell> row = new ArrayList<>(List.of(Cell.of(claim.gains.get(first).setUp())));
        for (Gain gain : claim.gains.subList(first, first + SHARES.size())) {
          String change = Format.change(gain.change().value());
          row.add(claim.meets(gain) ? Cell.of(change + " met", Tone.of(true)) : Cell.of(change));
        }
        table.addRow(row);
      }
    }
    return table;
  }
}
