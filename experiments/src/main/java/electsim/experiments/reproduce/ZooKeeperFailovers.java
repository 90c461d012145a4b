package electsim.experiments.reproduce;

import electsim.core.result.Outage;
import electsim.reports.html.Block;
import electsim.reports.html.Block.Note;
import electsim.scenarios.results.Result;
import java.util.ArrayList;
import java.util.List;

/** ZooKeeper, against 202 failovers of real ensembles. */
final class ZooKeeperFailovers extends RealFailovers {
  private static final double TIME_TOLERANCE = 0.08;
  private static final double NOTIFICATION_TOLERANCE = 0.25;
  private static final String WARM = "3 warm servers, killed";

  /** An election that takes longer than two final waits has had a vote thrown away. */
  private static final double RESENT_MS = 400;

  /** The sleep after a refused dial. */
  private static final double SLEEP_MS = 100;

  ZooKeeperFailovers() {
    super(
        "zookeeper",
        "ZooKeeper 3.9.6 and 3.5.10",
        new RealCluster("3 servers, killed", "zookeeper-3n-kill", "zookeeper/3n-kill"),
        new RealCluster("5 servers, killed", "zookeeper-5n-kill", "zookeeper/5n-kill"),
        new RealCluster("3 servers, frozen", "zookeeper-3n-pause", "zookeeper/3n-stop"),
        new RealCluster(
            "3 servers of 3.5.10, killed", "zookeeper-3n-kill-3.5.10", "zookeeper/3n-kill-3.5.10"),
        new RealCluster(WARM, "zookeeper-3n-kill-warm", "zookeeper/3n-kill-warm"));
  }

  @Override
  Match compare(String setUp, Measurements real, Run run) {
    boolean warm = setUp.equals(WARM);
    Result simulated = warm ? run.result("busy machine") : run.result();
    Sample elected = real.sample("leading_ms");
    Sample serving = real.sample("broadcast_ms");
    List<Comparison> comparisons = new ArrayList<>();
    comparisons.add(
        Comparison.inRange(
            setUp,
            "median detectedMs",
            real.sample("first_detect_ms"),
            simulated.detectedMs().p50()));
    comparisons.add(
        Comparison.within(
            setUp,
            "median electedMs",
            elected.lowerMedian(),
            simulated.electedMs().p50(),
            TIME_TOLERANCE));
    // Warm failovers fall into several modes, and a median that lies between two says little.
    comparisons.add(
        warm
            ? Comparison.within(
                setUp,
                "mean servingMs",
                serving.mean(),
                simulated.servingMs().mean(),
                TIME_TOLERANCE)
            : Comparison.within(
                setUp,
                "median servingMs",
                serving.lowerMedian(),
                simulated.servingMs().p50(),
                TIME_TOLERANCE));
    if (real.columns().contains("notifications")) {
      comparisons.add(
          Comparison.within(
              setUp,
              "mean notifications",
              real.sample("notifications").mean(),
              simulated.receivedByType().getOrDefault("Notification", 0.0),
              NOTIFICATION_TOLERANCE));
    }
    if (warm) {
      comparisons.add(
          share(
              "% with a vote sent again",
              elected,
              RESENT_MS,
              run.sample(simulated, Outage::electedNanos).shareAbove(RESENT_MS)));
      comparisons.add(
          share(
              "% with a dial refused, by the defaults",
              real.sample("connect_retries"),
              0,
              run.sample(run.result("defaults"), Outage::syncNanos).shareAbove(SLEEP_MS)));
    }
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

  /** Met within two standard errors of the share of measured values that are above the limit. */
  private static Comparison share(String figure, Sample real, double limit, double simulated) {
    double measured = real.shareAbove(limit);
    double error = Math.sqrt(measured * (1 - measured) / real.size());
    return Comparison.within(WARM, figure, 100 * measured, 100 * simulated, 2 * error / measured);
  }

  @Override
  Reproduction conclude(List<Comparison> comparisons, Block charts) {
    return Reproduction.of(
        "measured",
        comparisons,
        "Host overheads are calibrated.",
        "Calibrated: the server's overheads, and the host's processing, fsync and teardown times,"
            + " once on the first two measurements, whose winners were restarted JVMs, and once on"
            + " the warm one. Not calibrated: the 200 ms final wait, the sleep after a refused dial,"
            + " the read timeout, the notifications, and all of the frozen case and of 3.5.10.",
        new Note(
            "By chance, 8 of the 12 real freezes fell early in a ping interval, which puts their"
                + " medians about 200 ms above those of the long run."),
        charts);
  }
}
