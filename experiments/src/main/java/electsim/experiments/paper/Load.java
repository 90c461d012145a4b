package electsim.experiments.paper;

import electsim.experiments.paper.Claim.Evidence;
import electsim.experiments.reproduce.Lab;
import electsim.reports.chart.Estimate;
import electsim.reports.table.Format;
import electsim.scenarios.results.Statistic;
import electsim.scenarios.results.WorkloadResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** A claim about throughput or latency: in the steady state, and under recurring failures. */
final class Load {
  /**
   * What the paper says.
   *
   * @param change as a share of the baseline
   */
  record Target(
      Family family,
      String topic,
      double change,
      String figure,
      Function<WorkloadResult, Statistic> statistic) {

    String scenario() {
      return family.scenario(topic);
    }

    String title() {
      return family.title + "'s " + topic;
    }

    Estimate of(Entrant entrant) {
      return entrant.served(statistic);
    }
  }

  private static final String WRITES = "mean writes a second";

  static final Target ZOOKEEPER_THROUGHPUT =
      new Target(Family.ZOOKEEPER, "throughput", 0.32, WRITES, WorkloadResult::writesPerSecond);
  static final Target RAFT_LATENCY =
      new Target(Family.RAFT, "latency", -0.5, "mean latency in ms", WorkloadResult::latencyMs);
  static final Target RAFT_THROUGHPUT =
      new Target(Family.RAFT, "throughput", 0.23, WRITES, WorkloadResult::writesPerSecond);

  private static final String UNBATCHED = "all but batching";

  private final Target target;
  private final Family family;
  private final List<Lineup> steady;
  private final List<FailureRate> rates = new ArrayList<>();

  /** The scenario's first variant is the load of those that have a failure, without one. */
  Load(Target target, Lab lab) {
    this.target = target;
    this.family = target.family();
    List<Lineup> lineups = Lineup.of(lab.run(target.scenario()));
    this.steady = lineups.stream().filter(Load::isSteady).toList();
    for (Lineup failing : lineups.stream().filter(lineup -> !isSteady(lineup)).toList()) {
      for (Entrant baseline : List.of(failing.fair(family), failing.get(family.stock))) {
        rates.add(FailureRate.find(target, baseline.label(), lineups.get(0), failing, lab));
      }
    }
  }

  private static boolean isSteady(Lineup lineup) {
    return lineup.shared().setup().faults().isEmpty();
  }

  Target target() {
    return target;
  }

  /** The set-ups without a failure. */
  List<Lineup> steady() {
    return steady;
  }

  List<FailureRate> rates() {
    return rates;
  }

  Claim claim() {
    List<Evidence> evidence = new ArrayList<>();
    for (Lineup lineup : steady) {
      Entrant fair = lineup.fair(family);
      evidence.add(
          Evidence.gaining(
              target.change(),
              lineup.variant(),
              fair.timeouts().text(),
              target.of(fair),
              target.of(lineup.get(family.optimized))));
    }
    // A gain over longer timeouts is ordinary tuning, so it has no say in the verdict.
    rates.stream()
        .filter(rate -> rate.baseline().label().equals(family.fair))
        .forEach(rate -> rate.evidence().ifPresent(evidence::add));
    String claimed =
        (target.change() > 0 ? "up " : "down ") + Format.share(Math.abs(target.change()));
    return new Claim(
        target.title(),
        claimed,
        ("The paper says that it goes %s, and names no workload. Here it is the %s, under several loads with no"
                + " failure, and under a light one with a leader that fails again and again.")
            .formatted(claimed, target.figure()),
        target.change(),
        target.figure(),
        Claim.Kind.GAIN,
        evidence,
        remark());
  }

  private double change(Lineup lineup, String label) {
    return Gains.change(target.of(lineup.fair(family)), target.of(lineup.get(label))).value();
  }

  private String remark() {
    Comparator<Lineup> byGain =
        Comparator.comparingDouble(lineup -> change(lineup, family.optimized) / target.change());
    List<Lineup> ranked = steady.stream().sorted(byGain).toList();
    if (ranked.isEmpty()) {
      return "";
    }
    Lineup best = ranked.get(ranked.size() - 1);
    return "In the steady state the change is %s at worst and %s at best. Without batching that best case is %s."
        .formatted(
            Format.change(change(ranked.get(0), family.optimized)),
            Format.change(change(best, family.optimized)),
            Format.change(change(best, UNBATCHED)));
  }
}
