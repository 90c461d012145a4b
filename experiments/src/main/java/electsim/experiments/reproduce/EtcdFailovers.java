package electsim.experiments.reproduce;

import electsim.core.result.Outage;
import electsim.reports.html.Block.Figure;
import electsim.reports.html.Block.Gallery;
import electsim.scenarios.results.Statistic;
import java.util.ArrayList;
import java.util.List;

/** etcd 3.4.23, against 240 failovers of real clusters. */
final class EtcdFailovers implements Experiment {
  private static final double MEAN_TOLERANCE = 0.05;
  private static final double MEDIAN_TOLERANCE = 0.08;
  private static final double MOST_DISTANCE = 0.15;

  private static final List<RealCluster> CLUSTERS =
      List.of(
          new RealCluster("3 members, killed", "etcd-3n-kill", "etcd/3n-kill"),
          new RealCluster("5 members, killed", "etcd-5n-kill", "etcd/5n-kill"));

  @Override
  public String name() {
    return "etcd";
  }

  @Override
  public String title() {
    return "etcd 3.4.23";
  }

  @Override
  public List<String> scenarios() {
    return CLUSTERS.stream().map(RealCluster::scenario).toList();
  }

  @Override
  public Reproduction run(Lab lab) {
    List<Comparison> comparisons = new ArrayList<>();
    List<Figure> figures = new ArrayList<>();
    for (RealCluster cluster : CLUSTERS) {
      Run run = lab.run(cluster.scenario());
      Statistic simulated = run.result().electedMs();
      Sample real = cluster.measurements().sample("leader_elected_ms");
      String setUp = cluster.setUp();
      comparisons.addAll(
          List.of(
              Comparison.within(
                  setUp, "mean electedMs", real.mean(), simulated.mean(), MEAN_TOLERANCE),
              Comparison.within(
                  setUp,
                  "median electedMs",
                  real.percentile(50),
                  simulated.p50(),
                  MEDIAN_TOLERANCE),
              Comparison.distance(
                  setUp, real, run.sample(run.result(), Outage::electedNanos), MOST_DISTANCE)));
      figures.add(
          Overlay.of(name(), "etcd, " + setUp, "Time until a member leads", real, simulated));
    }
    return Reproduction.of(
        "measured",
        comparisons,
        "Nothing is calibrated.",
        "Not calibrated. The latency and fsync are rough values for loopback, and make up about 2 ms"
            + " of each time; the rest follows from etcd's timers.",
        new Gallery(figures));
  }
}
