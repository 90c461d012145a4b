package electsim.algorithms.raft.plain;

import electsim.algorithms.raft.DiskUse;
import electsim.algorithms.raft.RaftProtocol;
import electsim.algorithms.raft.RaftRules;
import electsim.algorithms.raft.Routing;
import electsim.algorithms.raft.Snapshots;
import electsim.algorithms.raft.Timing;
import electsim.algorithms.raft.election.Canvass;
import electsim.algorithms.raft.election.ElectionRules;
import electsim.algorithms.raft.election.Lease;
import electsim.algorithms.raft.election.Patience;
import electsim.core.api.Algorithm;
import electsim.core.api.Cluster;
import electsim.core.api.PeerLinks;
import electsim.core.api.Protocol;
import electsim.core.api.Quorum;
import electsim.core.api.Setting;
import electsim.core.api.Settings;
import electsim.core.api.Tuning;
import electsim.core.model.Distribution;
import electsim.core.model.Time;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Raft as its paper has it. */
public final class Raft implements Algorithm {
  /** A leader syncs while it replicates (section 10.2.1 of the dissertation). */
  private static final DiskUse IN_PARALLEL = new DiskUse(false, false, false);

  public static final Setting<Distribution> ELECTION_TIMEOUT =
      Setting.distribution(
          "electionTimeout",
          Distribution.uniform(Time.millis(150), Time.millis(300)),
          "How long a follower waits for its leader before it stands");
  public static final Setting<Long> HEARTBEAT =
      Setting.time("heartbeat", Time.millis(50), "Time between the leader's heartbeats");
  public static final Setting<Boolean> PRE_VOTE =
      Setting.flag("preVote", false, "Ask whether it could win before raising the term");
  public static final Setting<Boolean> CHECK_QUORUM =
      Setting.flag(
          "checkQuorum",
          false,
          "A leader that hears no quorum steps down, and its followers ignore candidates");
  public static final Setting<Distribution> CANDIDATE_TIMEOUT =
      Setting.distribution(
              "candidateTimeout",
              Distribution.zero(),
              "How long a candidate waits before it tries again. Default: the election timeout")
          .withoutDefault();
  private static final Setting<Boolean> BACK_OFF =
      Setting.flag("backOff", false, "A candidate that half the voters refuse doubles its wait");
  private static final Setting<Boolean> FORWARDING =
      Setting.flag("forwarding", false, "Followers forward requests, instead of redirecting them");
  private static final Setting<Integer> SNAPSHOT_ENTRIES =
      Setting.integer(
          "snapshotEntries",
          10_000,
          "Entries from one snapshot to the next. As many are kept before one");

  public static final List<Setting<?>> SETTINGS =
      List.of(
          ELECTION_TIMEOUT,
          HEARTBEAT,
          PRE_VOTE,
          CHECK_QUORUM,
          Quorum.SIZE,
          CANDIDATE_TIMEOUT,
          BACK_OFF,
          FORWARDING,
          Snapshots.DATA_SIZE,
          Snapshots.RATE,
          SNAPSHOT_ENTRIES);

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
    return protocol(cluster, settings -> rules(settings, patience(settings)));
  }

  /** Fits a variant of this algorithm to a cluster, given each node's rules for its settings. */
  public static Protocol protocol(Cluster cluster, Function<Settings, RaftRules> rules) {
    Timing.Policy timing = rules.apply(cluster.settings()).timing();
    return new RaftProtocol(
        cluster, rules, peerLinks(cluster, timing.detectionNanos(), timing.heartbeatNanos()));
  }

  /**
   * The paper says nothing of connections. These outlast any wait that the protocol itself has, and
   * are dialled again as often as there is a heartbeat to send.
   */
  public static PeerLinks peerLinks(Cluster cluster, long detectionNanos, long heartbeatNanos) {
    long longestWaitNanos = Math.max(detectionNanos, cluster.longestRoundTripNanos());
    return PeerLinks.of(Math.max(Time.SECOND, 4 * longestWaitNanos), heartbeatNanos)
        .sharingPackets();
  }

  /** The randomised timeouts that these {@link #SETTINGS} give. */
  public static Patience patience(Settings settings) {
    return Patience.random(settings.get(ELECTION_TIMEOUT), candidateTimeout(settings));
  }

  public static Distribution candidateTimeout(Settings settings) {
    return settings.find(CANDIDATE_TIMEOUT).orElse(settings.get(ELECTION_TIMEOUT));
  }

  /** The rules that these {@link #SETTINGS} give, for a node with this patience. */
  public static RaftRules rules(Settings settings, Patience patience) {
    boolean checkQuorum = settings.get(CHECK_QUORUM);
    Lease lease = checkQuorum ? Lease.TIMED : Lease.PRE_VOTES;
    Distribution timeout = settings.get(ELECTION_TIMEOUT);
    int snapshotEntries = settings.get(SNAPSHOT_ENTRIES);
    long heartbeatNanos = settings.get(HEARTBEAT);
    return new RaftRules(
        new ElectionRules(settings.get(PRE_VOTE), lease, Canvass.EVERYONE),
        new RestartedTiming.Policy(
            patience,
            heartbeatNanos,
            Patience.shortestNanos(timeout),
            Math.max(heartbeatNanos, timeout.medianNanos()),
            checkQuorum,
            settings.get(BACK_OFF)),
        node -> new Streams(node.context()),
        IN_PARALLEL,
        settings.get(FORWARDING) ? Routing.forwarding(0) : new Redirecting(),
        new CatchUpFirst(),
        Snapshots.of(settings, snapshotEntries, Distribution.zero(), snapshotEntries));
  }
}
