package electsim.experiments.reproduce;

import electsim.reports.html.Block;
import java.util.List;

/** etcd 3.4.23, against 240 failovers of real clusters. */
final class EtcdFailovers extends RealFailovers {
  private static final Tolerances TOLERANCES = new Tolerances(0.05, 0.08, 0.15);

  EtcdFailovers() {
    super(
        "etcd",
        "etcd 3.4.23",
        new RealCluster("3 members, killed", "etcd-3n-kill", "etcd/3n-kill"),
        new RealCluster("5 members, killed", "etcd-5n-kill", "etcd/5n-kill"));
  }

  @Override
  Match compare(String setUp, Measurements measurements, Run run) {
    return elections("etcd", setUp, measurements, run, TOLERANCES);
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
