package electsim.experiments.reproduce;

import electsim.reports.html.Block;
import electsim.scenarios.results.Result;
import java.util.List;

/** etcd 3.4.23, against 130 removals and moves of a leader and restarts of a follower. */
final class EtcdOperations extends RealFailovers {
  private static final String REMOVE = "leader removed";
  private static final String MOVE = "leader moved";
  private static final double TOLERANCE = 0.1;

  /** The 5% threshold of a KS test on 40 measurements. */
  private static final double MOST_DISTANCE = 0.21;

  EtcdOperations() {
    super(
        "etcd-operations",
        "Operating etcd 3.4.23",
        new RealCluster(REMOVE, "etcd-3n-remove-leader", "etcd/3n-remove-leader"),
        new RealCluster(MOVE, "etcd-3n-move-leader", "etcd/3n-move-leader"),
        new RealCluster(
            "follower restarted", "etcd-3n-follower-restart", "etcd/3n-follower-restart"));
  }

  @Override
  Match compare(String setUp, Measurements real, Run run) {
    return switch (setUp) {
      case REMOVE ->
          elections("etcd", REMOVE, real, run, new Tolerances(TOLERANCE, TOLERANCE, MOST_DISTANCE));
      case MOVE -> move(real, run.result());
      default -> restart(setUp, real, run.result());
    };
  }

  private static Match move(Measurements real, Result result) {
    Double replyMs = result.procedure() == null ? null : result.procedure().durationMs().mean();
    return new Match(
        List.of(
            Comparison.inRange(
                MOVE, "median electedMs", real.sample("leaderless_ms"), result.electedMs().p50()),
            Comparison.within(
                MOVE,
                "mean ms until the reply",
                real.sample("reply_ms").mean(),
                replyMs,
                TOLERANCE)),
        List.of());
  }

  private static Match restart(String setUp, Measurements real, Result result) {
    var restart = new FollowerRestart(result);
    return new Match(
        List.of(
            Comparison.inRange(
                setUp,
                "ms until it knows the leader",
                real.sample("knows_leader_ms"),
                restart.knowsLeaderMs()),
            Comparison.inRange(
                setUp,
                "ms until it has caught up",
                real.sample("caught_up_ms"),
                restart.caughtUpMs()),
            restart.leaderChanges(setUp, real)),
        List.of());
  }

  @Override
  Reproduction conclude(List<Comparison> comparisons, Block charts) {
    return Reproduction.of(
        "measured",
        comparisons,
        "Nothing is calibrated, and a simulated process takes no time to start.",
        "Not calibrated. A restarted follower's real times include the start of the process, on a"
            + " busy machine. The simulated ones are only the wait for the next heartbeat, so they"
            + " are shorter, and are held only to the measured range. Add your own start-up time to"
            + " a restart's \"down\". The logs that timed the move have whole milliseconds.",
        charts);
  }
}
