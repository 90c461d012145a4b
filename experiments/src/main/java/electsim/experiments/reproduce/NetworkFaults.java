package electsim.experiments.reproduce;

import electsim.core.model.Fault;
import electsim.core.model.Setup;
import electsim.core.model.Time;
import electsim.scenarios.results.Result;
import electsim.scenarios.results.Statistic;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Real etcd and ZooKeeper under partitions and loss, which test TCP and each system's use of it.
 */
final class NetworkFaults implements Experiment {
  private static final double TOLERANCE = 0.1;
  private static final double LOSS_TOLERANCE = 0.2;

  /**
   * A column of the measurements, and the figure that simulates it.
   *
   * @param fromHealing whether it counts from the end of the cut, as no simulated figure does
   */
  private record Mean(
      String name,
      String column,
      Function<Result, Statistic> figure,
      boolean fromHealing,
      double tolerance) {}

  private record Trouble(String setUp, String file, List<Mean> means) {
    String scenario() {
      return "validation/" + file + ".json";
    }
  }

  private static final Mean ELECTED =
      new Mean("elected, ms", "elected_ms", Result::electedMs, false, TOLERANCE);
  private static final Mean SERVING =
      new Mean("serving, ms", "serving_ms", Result::servingMs, false, TOLERANCE);
  private static final Mean STEPS_DOWN =
      new Mean(
          "old leader steps down, ms",
          "old_steps_down_ms",
          Result::staleLeaderMs,
          false,
          TOLERANCE);
  private static final Mean FOLLOWS =
      new Mean(
          "healed until it follows, ms",
          "heal_to_old_follows_ms",
          Result::simulatedMs,
          true,
          TOLERANCE);
  private static final Mean ELECTED_ONCE_HEALED =
      new Mean(
          "healed until elected, ms", "heal_to_elected_ms", Result::electedMs, true, TOLERANCE);
  private static final Mean CHANGES =
      new Mean("leader changes", "leader_changes", Result::leaderChanges, false, LOSS_TOLERANCE);

  private static final List<Trouble> TROUBLES =
      List.of(
          new Trouble(
              "etcd, leader cut off for 3 s",
              "etcd-leader-cut-3s",
              List.of(ELECTED, STEPS_DOWN, FOLLOWS)),
          new Trouble("etcd, for 6 s", "etcd-leader-cut-6s", List.of(FOLLOWS)),
          new Trouble("etcd, for 10 to 14 s", "etcd-leader-cut-10to14s", List.of(FOLLOWS)),
          new Trouble(
              "etcd, all cut off for 2.5 s", "etcd-all-cut-2500ms", List.of(ELECTED_ONCE_HEALED)),
          new Trouble("etcd, for 4 s", "etcd-all-cut-4s", List.of(ELECTED_ONCE_HEALED)),
          new Trouble("etcd, for 8 s", "etcd-all-cut-8s", List.of(ELECTED_ONCE_HEALED)),
          new Trouble("etcd, 20% loss for 2 min", "etcd-loss-20", List.of(CHANGES)),
          new Trouble("etcd, 30% loss", "etcd-loss-30", List.of(CHANGES)),
          new Trouble("etcd, leader hears nothing", "etcd-leader-deaf", List.of(ELECTED)),
          new Trouble(
              "ZooKeeper, leader cut off for 10 s",
              "zookeeper-leader-cut-10s",
              List.of(SERVING, FOLLOWS)));

  @Override
  public String name() {
    return "network";
  }

  @Override
  public String title() {
    return "etcd and ZooKeeper under partitions and loss";
  }

  @Override
  public List<String> scenarios() {
    return TROUBLES.stream().map(Trouble::scenario).toList();
  }

  @Override
  public Reproduction run(Lab lab) {
    List<Comparison> comparisons = new ArrayList<>();
    for (Trouble trouble : TROUBLES) {
      Measurements real = Measurements.read("network/" + trouble.file + ".csv");
      Run run = lab.run(trouble.scenario());
      for (Mean mean : trouble.means) {
        Sample measured = real.sample(mean.column);
        double tolerance = Math.max(mean.tolerance, 2 * measured.standardError() / measured.mean());
        comparisons.add(
            Comparison.within(
                trouble.setUp, mean.name, measured.mean(), simulated(mean, run), tolerance));
      }
    }
    return Reproduction.of(
        "measured",
        comparisons,
        "Nothing is fitted.",
        "Each figure is a mean. Nothing is fitted to them: the times follow from the constants of"
            + " Linux's TCP and of each system. The tolerance is 10%, or 20% for leader changes, or"
            + " two standard errors of the measurement if that is more.");
  }

  /** The mean over all of a scenario's cases, which have equal numbers of trials. */
  private static @Nullable Double simulated(Mean mean, Run run) {
    List<Result> results = run.summary().results();
    double sum = 0;
    for (int i = 0; i < results.size(); i++) {
      Double millis = mean.figure.apply(results.get(i)).mean();
      if (millis == null) {
        return null;
      }
      sum += millis - (mean.fromHealing ? cutMillis(run.scenario().cases().get(i).setup()) : 0);
    }
    return sum / results.size();
  }

  private static double cutMillis(Setup setup) {
    return setup.faults().stream()
        .map(Fault::length)
        .filter(Objects::nonNull)
        .mapToDouble(length -> Time.toMillis((double) length.medianNanos()))
        .sum();
  }
}
