package electsim.experiments.reproduce;

import electsim.reports.html.Block.Figure;
import electsim.reports.html.Block.Gallery;
import electsim.reports.html.Block.Note;
import electsim.scenarios.results.Result;
import java.util.ArrayList;
import java.util.List;

/** ZooKeeper 3.9.6, against 72 failovers of real ensembles. */
final class ZooKeeperFailovers implements Experiment {
  private static final double TIME_TOLERANCE = 0.08;
  private static final double NOTIFICATION_TOLERANCE = 0.25;

  private static final List<RealCluster> CLUSTERS =
      List.of(
          new RealCluster("3 servers, killed", "zookeeper-3n-kill", "zookeeper/3n-kill"),
          new RealCluster("5 servers, killed", "zookeeper-5n-kill", "zookeeper/5n-kill"),
          new RealCluster("3 servers, frozen", "zookeeper-3n-pause", "zookeeper/3n-stop"));

  @Override
  public String name() {
    return "zookeeper";
  }

  @Override
  public String title() {
    return "ZooKeeper 3.9.6";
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
      Sample elected = real.sample("leading_ms");
      Sample serving = real.sample("broadcast_ms");
      String setUp = cluster.setUp();
      comparisons.addAll(
          List.of(
              Comparison.inRange(
                  setUp,
                  "median detectedMs",
                  real.sample("first_detect_ms"),
                  simulated.detectedMs().p50()),
              Comparison.within(
                  setUp,
                  "median electedMs",
                  elected.lowerMedian(),
                  simulated.electedMs().p50(),
                  TIME_TOLERANCE),
              Comparison.within(
                  setUp,
                  "median servingMs",
                  serving.lowerMedian(),
                  simulated.servingMs().p50(),
                  TIME_TOLERANCE),
              Comparison.within(
                  setUp,
                  "mean notifications",
                  real.sample("notifications").mean(),
                  simulated.receivedByType().getOrDefault("Notification", 0.0),
                  NOTIFICATION_TOLERANCE)));
      String title = "ZooKeeper, " + setUp;
      figures.add(
          Overlay.of(
              name(),
              title + ": elected",
              "Time until a server leads",
              elected,
              simulated.electedMs()));
      figures.add(
          Overlay.of(
              name(),
              title + ": serving",
              "Time until the new leader serves",
              serving,
              simulated.servingMs()));
    }
    return Reproduction.of(
        "measured",
        comparisons,
        "Host overheads are calibrated.",
        "Calibrated, once, on the two kill measurements: seven overheads of the server, and the"
            + " host's processing, fsync and teardown times. Not calibrated: the 200 ms final wait,"
            + " the 100 ms sleep after a refused dial, the read timeout, the notifications, and all"
            + " of the frozen case.",
        new Note(
            "By chance, 8 of the 12 real freezes fell early in a ping interval, which puts their"
                + " medians about 200 ms above those of the long run."),
        new Gallery(figures));
  }
}
