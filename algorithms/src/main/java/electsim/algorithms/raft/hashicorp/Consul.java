package electsim.algorithms.raft.hashicorp;

import electsim.algorithms.raft.DiskUse;
import electsim.algorithms.raft.RaftProtocol;
import electsim.algorithms.raft.RaftRules;
import electsim.algorithms.raft.Snapshots;
import electsim.algorithms.raft.election.Canvass;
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

/** Raft as Consul runs it, with the library hashicorp/raft. */
public final class Consul implements Algorithm {
  static final long BASE_TIMEOUT_NANOS = Time.SECOND;
  private static final long BASE_LEASE_NANOS = Time.millis(500);
  private static final long RPC_HOLD_NANOS = Time.seconds(7);

  /** The main loop syncs an entry before any is sent. Other loops replicate and beat meanwhile. */
  private static final DiskUse MAIN_LOOP = new DiskUse(true, false, true);

  /** For forwarded requests. Consul dials whenever it has one to send, so it retries soon. */
  private static final PeerLinks PEER_LINKS = PeerLinks.of(Time.seconds(10), Time.millis(100));

  public static final Setting<Integer> MULTIPLIER =
      Setting.integer("raft_multiplier", 5, "Scales the 1s timeouts and the 500ms leader lease")
          .range(1, 10);
  private static final Setting<Boolean> PRE_VOTE =
      Setting.flag("preVote", true, "Ask whether it could win first, as from hashicorp/raft 1.7");
  private static final Setting<Integer> SNAPSHOT_THRESHOLD =
      Setting.integer("raft_snapshot_threshold", 16_384, "The fewest entries between snapshots");
  private static final Setting<Long> SNAPSHOT_INTERVAL =
      Setting.time(
              "raft_snapshot_interval",
              Time.seconds(30),
              "Snapshots are at least once to twice this apart")
          .range((double) Time.millis(5), Time.LIMIT / 2.0);
  private static final Setting<Integer> TRAILING_LOGS =
      Setting.integer("raft_trailing_logs", 10_240, "Entries that are kept from before a snapshot")
          .orZero();

  @Override
  public String type() {
    return "consul";
  }

  @Override
  public String summary() {
    return "Consul's hashicorp/raft: polled timers, sticky votes and a leader lease";
  }

  @Override
  public List<Setting<?>> settings() {
    return List.of(
        MULTIPLIER,
        PRE_VOTE,
        SNAPSHOT_THRESHOLD,
        SNAPSHOT_INTERVAL,
        TRAILING_LOGS,
        Snapshots.DATA_SIZE,
        Snapshots.RATE);
  }

  @Override
  public Optional<Tuning> tuning() {
    return Optional.of(new ConsulTuning());
  }

  @Override
  public Protocol configure(Cluster cluster) {
    return new RaftProtocol(cluster, Consul::rules, PEER_LINKS);
  }

  /** The rules that these settings give. */
  public static RaftRules rules(Settings settings) {
    int multiplier = settings.get(MULTIPLIER);
    long intervalNanos = settings.get(SNAPSHOT_INTERVAL);
    return new RaftRules(
        new ElectionRules(settings.get(PRE_VOTE), new StickyVotes(), Canvass.EVERYONE),
        new PolledTiming.Policy(multiplier * BASE_TIMEOUT_NANOS, multiplier * BASE_LEASE_NANOS),
        Rpc::new,
        MAIN_LOOP,
        new Relaying(RPC_HOLD_NANOS),
        new ConsulOperations(),
        Snapshots.of(
            settings,
            settings.get(SNAPSHOT_THRESHOLD),
            Distribution.uniform(intervalNanos, 2 * intervalNanos),
            settings.get(TRAILING_LOGS)));
  }
}
