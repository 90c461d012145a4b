package electsim.experiments.reproduce;

import electsim.reports.html.Block;
import electsim.scenarios.results.Result;
import java.util.ArrayList;
import java.util.List;

/** hashicorp/raft 1.7.3, against 325 failovers and 88 restarts of a follower. */
final class ConsulFailovers extends RealFailovers {
  private static final String KILL = "3 servers, leader killed";
  private static final double KILL_TOLERANCE = 0.04;
  private static final double RESTART_TOLERANCE = 0.15;
  private static final double MOST_DISTANCE = 0.1;

  ConsulFailovers() {
    super(
        "consul",
        "hashicorp/raft 1.7.3",
        new RealCluster(KILL, "consul-3n-kill", "consul/3n-kill"),
        new RealCluster(
            "follower down for 30 s", "consul-3n-follower-restart", "consul/3n-follower-restart"),
        new RealCluster(
            "the same, no pre-vote",
            "consul-3n-follower-restart-no-prevote",
            "consul/3n-follower-restart-no-prevote"));
  }

  @Override
  Match compare(String setUp, Measurements real, Run run) {
    return setUp.equals(KILL) ? kill(real, run) : restart(setUp, real, run.result());
  }

  private Match kill(Measurements real, Run run) {
    Match elections =
        elections(
            "hashicorp/raft",
            KILL,
            real,
            run,
            new Tolerances(KILL_TOLERANCE, KILL_TOLERANCE, MOST_DISTANCE));
    List<Comparison> comparisons = new ArrayList<>();
    comparisons.add(
        Comparison.within(
            KILL,
            "mean detectedMs",
            real.sample("first_campaign_ms").mean(),
            run.result().detectedMs().mean(),
            KILL_TOLERANCE));
    comparisons.addAll(elections.comparisons());
    return new Match(comparisons, elections.figures());
  }

  private static Match restart(String setUp, Measurements real, Result result) {
    var restart = new FollowerRestart(result);
    return new Match(
        List.of(
            Comparison.within(
                setUp,
                "mean ms until it knows the leader",
                real.sample("knows_leader_ms").mean(),
                restart.knowsLeaderMs(),
                RESTART_TOLERANCE),
            Comparison.within(
                setUp,
                "mean ms until it has caught up",
                real.sample("caught_up_ms").mean(),
                restart.caughtUpMs(),
                RESTART_TOLERANCE),
            restart.leaderChanges(setUp, real)),
        List.of());
  }

  @Override
  Reproduction conclude(List<Comparison> comparisons, Block charts) {
    return Reproduction.of(
        "measured",
        comparisons,
        "Nothing is calibrated.",
        "Not calibrated. The library was measured in a small program, not in Consul itself. The"
            + " latency and fsync are rough values for loopback; the rest follows from the library's"
            + " timers and back-offs.",
        charts);
  }
}
