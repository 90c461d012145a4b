package electsim.experiments.reproduce;

import electsim.reports.html.Block.Figure;
import electsim.reports.html.Block.Gallery;
import electsim.reports.html.Block.Note;
import electsim.scenarios.results.Result;
import java.util.ArrayList;
import java.util.List;

/** Elasticsearch 2.4.5, against 18 failovers of real clusters. */
final class ZenFailovers implements Experiment {
  private static final double TOLERANCE = 0.02;

  private static final List<RealCluster> CLUSTERS =
      List.of(
          new RealCluster("3 nodes, killed", "zen-3n-kill", "zen/3n-kill"),
          new RealCluster("3 nodes, frozen", "zen-3n-pause", "zen/3n-pause"));

  @Override
  public String name() {
    return "zen";
  }

  @Override
  public String title() {
    return "Elasticsearch 2.4.5 (Zen)";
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
      Result simulated = lab.run(cluster.scenario()).result();
      Measurements real = cluster.measurements();
      Sample agreed = real.sample("all_know_ms");
      String setUp = cluster.setUp();
      comparisons.addAll(
          List.of(
              Comparison.within(
                  setUp,
                  "median electedMs",
                  real.sample("elected_ms").percentile(50),
                  simulated.electedMs().p50(),
                  TOLERANCE),
              Comparison.within(
                  setUp,
                  "median agreedMs",
                  agreed.percentile(50),
                  simulated.agreedMs().p50(),
                  TOLERANCE)));
      figures.add(
          Overlay.of(
              name(),
              "Zen, " + setUp,
              "Time until all know the new master",
              agreed,
              simulated.agreedMs()));
    }
    return Reproduction.of(
        "measured",
        comparisons,
        "Host overheads are calibrated.",
        "Calibrated: the host's teardown and processing times and, for the frozen master, how far"
            + " apart the followers' pings fall. These make up about 1% of each time. The 3 s round,"
            + " the 90 s of detection and the 4.5 s round after it follow from Zen's rules.",
        new Note("Three real freezes fix the constant parts, but not the distribution."),
        new Gallery(figures));
  }
}
