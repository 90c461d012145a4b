package electsim.experiments.reproduce;

import electsim.core.result.Outage;
import electsim.reports.html.Block;
import electsim.scenarios.results.Statistic;
import java.util.List;

/** etcd 3.4.23, against 240 failovers of real clusters. */
final class EtcdFailovers extends RealFailovers {
  private static final double MEAN_TOLERANCE = 0.05;
  private static final double MEDIAN_TOLERANCE = 0.08;
  private static final double MOST_DISTANCE = 0.15;

  EtcdFailovers() {
    super(
        "etcd",
        "etcd 3.4.23",
        new RealCluster("3 members, killed", "etcd-3n-kill", "etcd/3n-kill"),
        new RealCluster("5 members, killed", "etcd-5n-kill", "etcd/5n-kill"));
  }

  @Override
  Match compare(String setUp, Measurements measurements, Run run) {
    Statistic simulated = run.result().electedMs();
    Sample real = measurements.sample("leader_elected_ms");
    List<Comparison> comparisons =
        List.of(
            Comparison.within(
                setUp, "mean electedMs", real.mean(), simulated.mean(), MEAN_TOLERANCE),
            Comparison.within(
                setUp, "median electedMs", real.percentile(50), simulated.p50(), MEDIAN_TOLERANCE),
            Comparison.distance(
                setUp, real, run.sample(run.result(), Outage::electedNanos), MOST_DISTANCE));
    return new Match(
        comparisons,
        List.of(
            Overlay.of(name(), "etcd, " + setUp, "Time until a member leads", real, simulated)));
  }

  @Override
  Reproduction conclude(List<Comparison> comparisons, Block charts) {
    return Reproduction.of(
        "measured",
        comparisons,
        "Nothing is calibrated.",
        "Not calibrated. The latency and fsync are rough values for loopback, and make up about 2 ms"
            + " of each time; the rest follows from etcd's timers.",
        charts);
  }
}
