package electsim.experiments.reproduce;

import electsim.reports.html.Block;
import electsim.reports.html.Block.Note;
import electsim.scenarios.results.Result;
import java.util.List;

/** ZooKeeper 3.9.6, against 72 failovers of real ensembles. */
final class ZooKeeperFailovers extends RealFailovers {
  private static final double TIME_TOLERANCE = 0.08;
  private static final double NOTIFICATION_TOLERANCE = 0.25;

  ZooKeeperFailovers() {
    super(
        "zookeeper",
        "ZooKeeper 3.9.6",
        new RealCluster("3 servers, killed", "zookeeper-3n-kill", "zookeeper/3n-kill"),
        new RealCluster("5 servers, killed", "zookeeper-5n-kill", "zookeeper/5n-kill"),
        new RealCluster("3 servers, frozen", "zookeeper-3n-pause", "zookeeper/3n-stop"));
  }

  @Override
  Match compare(String setUp, Measurements real, Run run) {
    Result simulated = run.result();
    Sample elected = real.sample("leading_ms");
    Sample serving = real.sample("broadcast_ms");
    List<Comparison> comparisons =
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
                NOTIFICATION_TOLERANCE));
    String title = "ZooKeeper, " + setUp;
    return new Match(
        comparisons,
        List.of(
            Overlay.of(
                name(),
                title + ": elected",
                "Time until a server leads",
                elected,
                simulated.electedMs()),
            Overlay.of(
                name(),
                title + ": serving",
                "Time until the new leader serves",
                serving,
                simulated.servingMs())));
  }

  @Override
  Reproduction conclude(List<Comparison> comparisons, Block charts) {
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
        charts);
  }
}
