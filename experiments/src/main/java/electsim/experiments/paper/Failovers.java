package electsim.experiments.paper;

import electsim.algorithms.zookeeper.ZooKeeperOptimized;
import electsim.experiments.paper.Claim.Evidence;
import electsim.experiments.reproduce.Lab;
import electsim.reports.chart.Key;
import electsim.reports.chart.Key.Symbol;
import electsim.reports.chart.Palette;
import electsim.reports.chart.RowChart;
import electsim.reports.chart.RowChart.Part;
import electsim.reports.chart.Scale;
import electsim.reports.html.Block.Figure;
import electsim.reports.summary.Estimates;
import electsim.reports.table.Format;
import electsim.reports.table.Table;
import electsim.reports.table.Table.Column;
import electsim.scenarios.results.Result;
import electsim.scenarios.results.Statistic;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** The claims about election time: five nodes, with a killed and a silent leader apart. */
final class Failovers {
  static final String TOPIC = "failover";

  /**
   * What the paper says of one system.
   *
   * @param from its words for the time before, which mean at least {@code fromMs}
   * @param to its words for the time after, which mean less than {@code toMs}
   * @param until when the election counts as over, which the paper does not say
   * @param older fair baselines of older releases, which the paper may have meant
   */
  record Target(
      Family family,
      String from,
      double fromMs,
      String to,
      double toMs,
      String until,
      Function<Result, Statistic> time,
      List<Older> older) {}

  /** The label of a baseline, and its release in words. */
  record Older(String label, String release) {}

  static final Target ZOOKEEPER =
      new Target(
          Family.ZOOKEEPER,
          "a few seconds",
          1000,
          "under 110 ms",
          110,
          "serving",
          Result::servingMs,
          List.of(new Older("zookeeper 3.5, same timeouts", "3.5")));
  static final Target RAFT =
      new Target(
          Family.RAFT, "hundreds of ms", 100, "tens", 100, "elected", Result::electedMs, List.of());

  private record Phase(String name, Function<Result, Statistic> time) {}

  private static final List<Phase> PHASES =
      List.of(
          new Phase("detection", Result::detectedMs),
          new Phase("voting", Result::electionMs),
          new Phase("sync", Result::syncMs));

  private final Target target;
  private final Family family;
  private final List<Lineup> lineups;

  Failovers(Target target, Lab lab) {
    this.target = target;
    this.family = target.family();
    this.lineups = Lineup.of(lab.run(family.scenario(TOPIC)));
  }

  private static String setUp(Lineup lineup) {
    return (lineup.isKilled() ? "killed leader " : "silent leader ") + lineup.variant();
  }

  private String nodes() {
    return Format.count(lineups.get(0).nodes(), "node");
  }

  /** Such as "5 nodes, with round trips of 0.5 ms on a LAN and 70 ms across regions". */
  String cluster() {
    List<String> networks =
        lineups.stream()
            .map(lineup -> Format.duration(lineup.roundTripMs()) + " " + lineup.network())
            .distinct()
            .toList();
    return nodes() + ", with round trips of " + Format.list(networks);
  }

  Claim claim() {
    List<Evidence> evidence = new ArrayList<>();
    for (Lineup lineup : lineups) {
      evidence.add(evidence(lineup, family.fair, ""));
    }
    for (Older older : target.older()) {
      for (Lineup lineup : lineups) {
        evidence.add(evidence(lineup, older.label(), ", against release " + older.release()));
      }
    }
    return new Claim(
        family.title + "'s election",
        "from " + target.from() + " to " + target.to(),
        ("The paper says that its time falls from %s to %s, and does not say when an election starts or ends. Here it"
                + " is the median time from the leader's failure until another is %s. Both halves must hold: the"
                + " baseline takes at least %s, and the optimised algorithm under %s.")
            .formatted(
                target.from(),
                target.to(),
                target.until(),
                Format.duration(target.fromMs()),
                Format.duration(target.toMs())),
        target.toMs(),
        "median time until " + target.until() + ", in ms",
        Claim.Kind.LIMIT,
        evidence,
        remark());
  }

  private Evidence evidence(Lineup lineup, String baseline, String against) {
    Entrant fair = lineup.fair(family, baseline);
    return Evidence.falling(
        target.fromMs(),
        target.toMs(),
        "with a " + setUp(lineup) + against,
        fair.timeouts().text(),
        fair.median(target.time()),
        lineup.get(family.optimized).median(target.time()));
  }

  private double median(Entrant entrant) {
    return entrant.median(target.time()).value();
  }

  /** Takes the paper's best case, and names the part of its design that comes nearest alone. */
  private String remark() {
    Lineup best =
        lineups.stream()
            .min(Comparator.comparingDouble(lineup -> median(lineup.get(family.optimized))))
            .orElseThrow();
    double before = median(best.get(family.stock));
    double after = median(best.get(family.optimized));
    Entrant nearest =
        best.entrants().stream()
            .filter(entrant -> !entrant.label().equals(family.optimized))
            .min(Comparator.comparingDouble(this::median))
            .orElseThrow();
    return "At best it takes %s, against %s with the stock settings%s. \"%s\" already gives %s."
        .formatted(
            Format.duration(after),
            Format.duration(before),
            before < target.fromMs() ? ", which is not " + target.from() : "",
            nearest.label(),
            Format.duration(median(nearest)));
  }

  Table table() {
    List<Column> columns = new ArrayList<>();
    columns.add(Column.text("algorithm"));
    columns.add(Column.number("timeouts"));
    PHASES.forEach(phase -> columns.add(Column.number(phase.name())));
    List.of(target.until(), "p99", "messages").forEach(name -> columns.add(Column.number(name)));
    Table table = new Table(columns);
    for (Lineup lineup : lineups) {
      table.addGroup(setUp(lineup) + standingTime(lineup));
      for (Entrant entrant : lineup.entrants()) {
        List<String> row = new ArrayList<>(List.of(entrant.label(), entrant.timeouts().text()));
        PHASES.forEach(phase -> row.add(Format.number(entrant.median(phase.time()).value())));
        row.add(Format.number(median(entrant)));
        row.add(Format.number(Estimates.p99(target.time().apply(entrant.result())).value()));
        row.add(Format.number(entrant.mean(Result::electionMessages).value()));
        table.addRow(row.toArray(String[]::new));
      }
    }
    return table;
  }

  /** Above Zab the election has a timeout of its own, which detects nothing. */
  private String standingTime(Lineup lineup) {
    var optimized = lineup.get(family.optimized).subject();
    return optimized.algorithm() instanceof ZooKeeperOptimized
        ? "; Raft's election timeout is "
            + EffectiveTimeouts.Range.of(ZooKeeperOptimized.electionTimeout(optimized.cluster()))
                .text()
        : "";
  }

  /** Where the time goes, in the chosen set-ups. */
  Figure chart(String title, Predicate<Lineup> chosen) {
    RowChart chart =
        new RowChart(
            title,
            "Means for " + nodes() + ". In brackets, the heartbeat and the timeout in effect.",
            Scale.time("Time until a leader serves").linear());
    for (int i = 0; i < PHASES.size(); i++) {
      chart.addKey(new Key(PHASES.get(i).name(), Palette.nth(i), Symbol.BOX));
    }
    for (Lineup lineup : lineups.stream().filter(chosen).toList()) {
      chart.addGroup(setUp(lineup));
      for (Entrant entrant : lineup.entrants()) {
        double total = entrant.mean(Result::servingMs).value();
        List<Part> parts = new ArrayList<>();
        for (int i = 0; i < PHASES.size() && Double.isFinite(total); i++) {
          parts.add(new Part(Palette.nth(i), entrant.mean(PHASES.get(i).time()).value()));
        }
        chart.addStack(
            entrant.label() + " (" + entrant.timeouts().text() + ")",
            parts,
            Format.duration(total));
      }
    }
    return new Figure(title, chart);
  }
}
