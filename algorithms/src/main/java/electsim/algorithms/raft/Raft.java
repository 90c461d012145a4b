package electsim.algorithms.raft;

import electsim.algorithms.raft.RaftRules.DiskUse;
import electsim.algorithms.raft.RaftRules.Routing;
import electsim.algorithms.raft.election.ElectionRules;
import electsim.algorithms.raft.election.Lease;
import electsim.algorithms.raft.election.Optimizations;
import electsim.algorithms.raft.election.Timeouts;
import electsim.core.api.Algorithm;
import electsim.core.api.Cluster;
import electsim.core.api.Protocol;
import electsim.core.api.Quorum;
import electsim.core.api.Redial;
import electsim.core.api.Setting;
import electsim.core.api.Settings;
import electsim.core.api.Tuning;
import electsim.core.model.Distribution;
import electsim.core.model.Time;
import java.util.List;
import java.util.Optional;

/** Raft as its paper has it. */
public final class Raft implements Algorithm {
  public static final Setting<Distribution> ELECTION_TIMEOUT =
      Setting.distribution(
          "electionTimeout",
          Distribution.uniform(Time.millis(150), Time.millis(300)),
          "How long a follower waits for its leader before it stands");
  public static final Setting<Long> HEARTBEAT =
      Setting.time("heartbeat", Time.millis(50), "Time between the leader's heartbeats");
  private static final Setting<Boolean> PRE_VOTE =
      Setting.flag("preVote", false, "Ask whether it could win before raising the term");
  private static final Setting<Boolean> CHECK_QUORUM =
      Setting.flag(
          "checkQuorum",
          false,
          "A leader that hears no quorum steps down, and its followers ignore candidates");
  private static final Setting<Distribution> CANDIDATE_TIMEOUT =
      Setting.distribution(
              "candidateTimeout",
              Distribution.zero(),
              "How long a candidate waits before it tries again. Default: the election timeout")
          .withoutDefault();
  private static final Setting<Boolean> BACK_OFF =
      Setting.flag("backOff", false, "A candidate that half the voters refuse doubles its wait");
  private static final Setting<Boolean> FORWARDING =
      Setting.flag("forwarding", false, "Followers forward requests, instead of redirecting them");

  static final List<Setting<?>> SETTINGS =
      List.of(
          ELECTION_TIMEOUT,
          HEARTBEAT,
          PRE_VOTE,
          CHECK_QUORUM,
          Quorum.SIZE,
          CANDIDATE_TIMEOUT,
          BACK_OFF,
          FORWARDING);

  @Override
  public String type() {
    return "raft";
  }

  @Override
  public String summary() {
    return "Raft as in its paper: terms, randomised timeouts and a replicated log";
  }

  @Override
  public List<Setting<?>> settings() {
    return SETTINGS;
  }

  @Override
  public Optional<Tuning> tuning() {
    return Optional.of(new RaftTuning());
  }

  @Override
  public Protocol configure(Cluster cluster) {
    return configure(cluster, Optimizations.NONE);
  }

  static Protocol configure(Cluster cluster, Optimizations switches) {
    // The paper says nothing of connections. These outlast any wait that the protocol itself has,
    // and are dialled again as often as there is a heartbeat to send.
    Timing.Policy timing = rules(cluster, cluster.settings(), switches).timing();
    long stallNanos =
        Math.max(
            Time.SECOND, 4 * Math.max(timing.detectionNanos(), cluster.longestRoundTripNanos()));
    return new RaftProtocol(
        cluster,
        settings -> rules(cluster, settings, switches),
        new Redial(stallNanos, timing.heartbeatNanos()));
  }

  private static RaftRules rules(Cluster cluster, Settings settings, Optimizations switches) {
    Distribution timeout = settings.get(ELECTION_TIMEOUT);
    Timeouts timeouts =
        Timeouts.of(timeout, settings.find(CANDIDATE_TIMEOUT).orElse(timeout), switches);
    boolean preVote = settings.get(PRE_VOTE);
    boolean checkQuorum = settings.get(CHECK_QUORUM);
    Lease lease = checkQuorum ? Lease.TIMED : Lease.PRE_VOTES;
    return new RaftRules(
        ElectionRules.of(cluster, cluster.quorumSize(Quorum.SIZE), preVote, lease)
            .pruned(switches, timeouts),
        new RestartedTiming.Policy(
            preVote || checkQuorum ? timeouts.afterLeases() : timeouts,
            switches.accelerate(settings.get(HEARTBEAT)),
            checkQuorum,
            settings.get(BACK_OFF)),
        DiskUse.PARALLEL,
        settings.get(FORWARDING) ? Routing.FORWARD : Routing.REDIRECT,
        0,
        switches);
  }
}
