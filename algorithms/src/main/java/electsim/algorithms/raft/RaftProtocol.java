package electsim.algorithms.raft;

import electsim.core.api.Cluster;
import electsim.core.api.Context;
import electsim.core.api.Log;
import electsim.core.api.Membership;
import electsim.core.api.Node;
import electsim.core.api.PeerLinks;
import electsim.core.api.Protocol;
import electsim.core.api.Quorum;
import electsim.core.api.Settings;
import electsim.core.api.StableStart;
import electsim.core.model.AdminRequest;
import electsim.core.model.Time;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Any of the Rafts, fitted to a cluster. */
public final class RaftProtocol implements Protocol {
  private static final long SETTLED_TERM = 1;
  private static final Log SETTLED_LOG = Log.EMPTY.append(SETTLED_TERM, null);

  private final Cluster cluster;
  private final Storage.State founding;
  private final RaftRules[] rulesByIndex;
  private final PeerLinks peerLinks;
  private final long roundTripNanos;
  private final long heartbeatNanos;
  private final long detectionNanos;
  private final long graceNanos;
  private final long settlingNanos;

  /** Derives each node's rules from its settings. */
  public RaftProtocol(Cluster cluster, Function<Settings, RaftRules> rules, PeerLinks peerLinks) {
    this.cluster = cluster;
    Membership founders =
        cluster.settings().find(Quorum.SIZE).isPresent()
            ? cluster.membership().withQuorum(Quorum.atLeast(cluster.quorumSize(Quorum.SIZE)))
            : cluster.membership();
    this.founding = Storage.State.founding(new Configuration(founders));
    this.rulesByIndex = cluster.perNode(rules).toArray(RaftRules[]::new);
    this.peerLinks = peerLinks;
    this.roundTripNanos = cluster.longestRoundTripNanos();
    this.heartbeatNanos = longest(Timing.Policy::heartbeatNanos);
    this.detectionNanos = longest(Timing.Policy::detectionNanos);
    // Timers are constructed in mid-stride, so only the links need time to fill with heartbeats
    // and their answers. Where packets are lost, a run of losses needs time to build up as well.
    this.graceNanos = longest(timing -> timing.firstAnswerNanos(roundTripNanos));
    this.settlingNanos =
        graceNanos + roundTripNanos + (cluster.losesPackets() ? detectionNanos : 0);
  }

  private long longest(ToLongFunction<Timing.Policy> time) {
    return Arrays.stream(rulesByIndex).map(RaftRules::timing).mapToLong(time).max().orElseThrow();
  }

  @Override
  public Quorum quorum() {
    return Quorum.atLeast(cluster.quorumSize(Quorum.SIZE));
  }

  @Override
  public long heartbeatNanos() {
    return heartbeatNanos;
  }

  @Override
  public long heartbeatNanos(int leader) {
    return rulesByIndex[cluster.indexOf(leader)].timing().heartbeatNanos();
  }

  @Override
  public long detectionNanos() {
    return detectionNanos;
  }

  @Override
  public long settlingNanos() {
    return settlingNanos;
  }

  @Override
  public boolean commitsWithoutLeadersDisk() {
    return !rulesByIndex[0].diskUse().blocksLoop() && !rulesByIndex[0].diskUse().syncsFirst();
  }

  @Override
  public long farBehindEntries(int writeBytes) {
    Snapshots snapshots = rulesByIndex[0].snapshots();
    return snapshots.dataBytes() == 0 ? 0 : snapshots.everyEntries() + snapshots.trailingEntries();
  }

  @Override
  public PeerLinks peerLinks() {
    return peerLinks;
  }

  @Override
  public Node boot(Context context) {
    RaftNode node = new RaftNode(context, cluster, rules(context), founding);
    long loadNanos = node.storage().isBlank() ? 0 : node.rules().snapshots().loadNanos();
    if (loadNanos > 0) {
      return new LoadingNode(node, loadNanos);
    }
    node.boot();
    return node;
  }

  /** The last snapshot was taken at any point of its cycle, which all nodes share. */
  @Override
  public Node settled(Context context, StableStart start) {
    long sinceSnapshot =
        Math.floorMod(start.sharedSeed(), rules(context).snapshots().everyEntries());
    Configuration first = founding.latest();
    Storage.State state =
        new Storage.State(
            SETTLED_TERM,
            start.leader(),
            SETTLED_LOG,
            first,
            first,
            SETTLED_LOG.length() - sinceSnapshot);
    RaftNode node = new RaftNode(context, cluster, rules(context), state);
    node.settle(start.leader(), graceNanos);
    return node;
  }

  @Override
  public Set<AdminRequest.Kind> adminRequests() {
    return EnumSet.allOf(AdminRequest.Kind.class);
  }

  private RaftRules rules(Context context) {
    return rulesByIndex[cluster.indexOf(context.id())];
  }

  @Override
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>(rulesByIndex[0].election().canvass().warnings());
    cluster.quorumWarning(cluster.quorumSize(Quorum.SIZE)).ifPresent(warnings::add);
    long timeoutNanos = -longest(policy -> -policy.shortestTimeoutNanos());
    timeoutWarning(timeoutNanos, heartbeatNanos, roundTripNanos).ifPresent(warnings::add);
    return warnings;
  }

  /** The warning for a shortest election timeout that is too short for its cluster. */
  public static Optional<String> timeoutWarning(
      long timeoutNanos, long heartbeatNanos, long roundTripNanos) {
    if (timeoutNanos <= heartbeatNanos) {
      return Optional.of(
          "An election timeout of %s is not above the heartbeat of %s: expect needless elections."
              .formatted(Time.format(timeoutNanos), Time.format(heartbeatNanos)));
    }
    if (timeoutNanos < 10 * roundTripNanos) {
      return Optional.of(
          "An election timeout of %s is under ten round trips of %s: expect repeated elections."
              .formatted(Time.format(timeoutNanos), Time.format(roundTripNanos)));
    }
    return Optional.empty();
  }
}
