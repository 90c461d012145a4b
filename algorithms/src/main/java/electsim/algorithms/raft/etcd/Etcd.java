package electsim.algorithms.raft.etcd;

import static electsim.core.model.InvalidSetting.require;

import electsim.algorithms.raft.DiskUse;
import electsim.algorithms.raft.RaftMessage;
import electsim.algorithms.raft.RaftProtocol;
import electsim.algorithms.raft.RaftRules;
import electsim.algorithms.raft.Routing;
import electsim.algorithms.raft.Snapshots;
import electsim.algorithms.raft.election.ElectionRules;
import electsim.core.api.Algorithm;
import electsim.core.api.Cluster;
import electsim.core.api.PeerLinks;
import electsim.core.api.Protocol;
import electsim.core.api.Setting;
import electsim.core.api.Settings;
import electsim.core.api.Tuning;
import electsim.core.model.Distribution;
import electsim.core.model.Time;
import java.util.List;
import java.util.Optional;

/** Raft as etcd 3.4 and later run it. */
public final class Etcd implements Algorithm {
  static final int MIN_ELECTION_TICKS = 5;
  private static final int DEFAULT_SNAPSHOT_COUNT = 100_000;
  private static final int CATCH_UP_ENTRIES = 5_000;
  static final long MAX_TIMEOUT_NANOS = Time.seconds(50);

  private static final long STREAM_TIMEOUT_NANOS = Time.seconds(5);

  /** One loop syncs, sends and ticks, so a sync stops all three. A leader sends entries first. */
  private static final DiskUse ONE_LOOP = new DiskUse(true, true, false);

  public static final Setting<Long> HEARTBEAT_INTERVAL =
      Setting.millis("heartbeat-interval", 100, "Time between heartbeats, and the length of a tick")
          .range(Time.MILLISECOND, (double) MAX_TIMEOUT_NANOS / MIN_ELECTION_TICKS);
  public static final Setting<Long> ELECTION_TIMEOUT =
      Setting.millis("election-timeout", 1000, "A follower stands after once to twice this silence")
          .range((double) Time.millis(MIN_ELECTION_TICKS), (double) MAX_TIMEOUT_NANOS);
  private static final Setting<Boolean> PRE_VOTE =
      Setting.flag("pre-vote", true, "Ask whether it could win before raising the term");
  private static final Setting<Boolean> INITIAL_ADVANCE =
      Setting.flag(
          "initial-election-tick-advance",
          true,
          "A member that has just started skips most of its first timeout");
  private static final Setting<Boolean> CHECK_QUORUM =
      Setting.flag(
          "checkQuorum",
          true,
          "The leader's quorum check and the vote lease. Real etcd cannot turn them off");
  private static final Setting<Boolean> STRICT_RECONFIG_CHECK =
      Setting.flag(
          "strict-reconfig-check", true, "Refuse a change of members that risks the quorum");
  private static final Setting<Integer> SNAPSHOT_COUNT =
      Setting.integer(
              "snapshot-count",
              DEFAULT_SNAPSHOT_COUNT,
              "Entries from one snapshot to the next; 0 for the default")
          .range(0, Integer.MAX_VALUE);

  @Override
  public String type() {
    return "etcd";
  }

  @Override
  public String summary() {
    return "etcd's Raft: ticks, pre-vote, the vote lease and hand-over on shutdown";
  }

  @Override
  public List<Setting<?>> settings() {
    return List.of(
        HEARTBEAT_INTERVAL,
        ELECTION_TIMEOUT,
        PRE_VOTE,
        INITIAL_ADVANCE,
        CHECK_QUORUM,
        STRICT_RECONFIG_CHECK,
        SNAPSHOT_COUNT,
        Snapshots.DATA_SIZE,
        Snapshots.RATE);
  }

  @Override
  public Optional<Tuning> tuning() {
    return Optional.of(new EtcdTuning());
  }

  @Override
  public Protocol configure(Cluster cluster) {
    return new RaftProtocol(cluster, Etcd::rules, streams(cluster.settings()));
  }

  /** Appends have a stream to themselves, so that no heartbeat waits behind one. */
  private static PeerLinks streams(Settings settings) {
    return PeerLinks.of(STREAM_TIMEOUT_NANOS, Time.SECOND + settings.get(ELECTION_TIMEOUT))
        .withKeepAlive(STREAM_TIMEOUT_NANOS / 3)
        .sharingPackets()
        .keepingApart(RaftMessage.AppendEntries.class::isInstance);
  }

  /** The rules that these settings give. */
  public static RaftRules rules(Settings settings) {
    long tickNanos = settings.get(HEARTBEAT_INTERVAL);
    int electionTicks = (int) (settings.get(ELECTION_TIMEOUT) / tickNanos);
    require(
        electionTicks >= MIN_ELECTION_TICKS,
        ELECTION_TIMEOUT.name(),
        "must be at least five times heartbeat-interval, as etcd demands; use "
            + Time.format(MIN_ELECTION_TICKS * tickNanos)
            + " or more");
    long requestTimeoutNanos = Time.seconds(5) + 2 * tickNanos * electionTicks;
    boolean checkQuorum = settings.get(CHECK_QUORUM);
    boolean preVote = settings.get(PRE_VOTE);
    int snapshotCount = settings.get(SNAPSHOT_COUNT);
    EtcdVoting voting = new EtcdVoting(checkQuorum);
    return new RaftRules(
        new ElectionRules(preVote, voting, voting),
        new TickedTiming.Policy(
            tickNanos, electionTicks, checkQuorum, settings.get(INITIAL_ADVANCE)),
        // Without a pre-vote or a lease, the next request for votes tells an old leader soon
        // enough.
        node -> new EtcdStreams(node.context(), preVote || checkQuorum),
        ONE_LOOP,
        Routing.forwarding(requestTimeoutNanos),
        new EtcdOperations(settings.get(STRICT_RECONFIG_CHECK), requestTimeoutNanos),
        Snapshots.of(
            settings,
            snapshotCount == 0 ? DEFAULT_SNAPSHOT_COUNT : snapshotCount,
            Distribution.zero(),
            CATCH_UP_ENTRIES));
  }
}
