package electsim.algorithms.kraft;

import static electsim.core.model.InvalidSetting.require;

import electsim.core.api.Cluster;
import electsim.core.api.Context;
import electsim.core.api.Disk;
import electsim.core.api.Log;
import electsim.core.api.Node;
import electsim.core.api.Protocol;
import electsim.core.api.Quorum;
import electsim.core.api.Setting;
import electsim.core.api.StableStart;
import electsim.core.model.AdminRequest;
import electsim.core.model.Time;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** KRaft fitted to a cluster. */
final class KRaftProtocol implements Protocol {
  /** All voters stand together, so the time to simulate an election grows as their cube. */
  private static final int MAX_VOTERS = 500;

  private static final long SETTLED_EPOCH = 1;
  private static final Log SETTLED_LOG = Log.EMPTY.append(SETTLED_EPOCH, null);

  private final Cluster cluster;
  private final List<Config> configs;
  private final int[] controllers;
  private final Storage.State founder;
  private final boolean isDynamic;
  private final long heartbeatNanos;
  private final long detectionNanos;
  private final long settlingNanos;

  KRaftProtocol(Cluster cluster) {
    require(
        cluster.voters().length <= MAX_VOTERS,
        "type",
        "kraft takes at most " + MAX_VOTERS + " voters; make the brokers observers");
    this.cluster = cluster;
    this.configs = cluster.perNode(Config::of);
    this.controllers = IntStream.of(cluster.ids()).filter(this::isController).toArray();
    this.founder =
        Storage.State.formatted(VoterSet.FIRST_DIRECTORY, VoterSet.first(cluster.membership()));
    this.isDynamic = configs.get(0).features().hasDynamicQuorum();
    this.heartbeatNanos = longest(Config::heartbeatNanos);
    this.detectionNanos = longest(Config::fetchTimeoutNanos);
    // The first no-op must be written, fetched and committed. Where packets are lost, a run of
    // losses needs time to build up as well.
    this.settlingNanos =
        longest(Config::lingerNanos)
            + 3 * cluster.longestRoundTripNanos()
            + 2 * cluster.longestFsyncNanos()
            + 3L * cluster.size() * cluster.longestProcessingNanos()
            + (cluster.losesPackets() ? detectionNanos : 0);
  }

  private long longest(ToLongFunction<Config> time) {
    return configs.stream().mapToLong(time).max().orElseThrow();
  }

  Cluster cluster() {
    return cluster;
  }

  Config config(int id) {
    return configs.get(cluster.indexOf(id));
  }

  /** Whether a machine is a voter or a spare. The scenario's observers are brokers. */
  boolean isController(int id) {
    return !cluster.membership().isObserver(id);
  }

  /** The bootstrap servers: those that a node asks for the leader. */
  int[] controllers() {
    return controllers;
  }

  @Override
  public Quorum quorum() {
    return Quorum.atLeast(cluster.majority());
  }

  @Override
  public long heartbeatNanos() {
    return heartbeatNanos;
  }

  @Override
  public long heartbeatNanos(int leader) {
    return config(leader).heartbeatNanos();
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
  public Node boot(Context context) {
    Storage.State blank =
        isDynamic && context.joining() != null
            ? Storage.State.formatted(context.random().nextLong(), founder.voters())
            : founder;
    KRaftNode node = new KRaftNode(context, this, context.disk(blank));
    node.boot();
    return node;
  }

  @Override
  public Node settled(Context context, StableStart start) {
    Disk<Storage.State> disk = context.disk(founder);
    disk.preload(
        founder
            .withElection(SETTLED_EPOCH, start.leader(), start.leader())
            .withLog(SETTLED_LOG, founder.voters()));
    KRaftNode node = new KRaftNode(context, this, disk);
    node.settle(start);
    return node;
  }

  /** No release can hand over to a chosen voter, and a static quorum can only gain brokers. */
  @Override
  public Set<AdminRequest.Kind> adminRequests() {
    return isDynamic
        ? EnumSet.complementOf(EnumSet.of(AdminRequest.Kind.TRANSFER))
        : EnumSet.of(AdminRequest.Kind.ADD_OBSERVER);
  }

  /** A dynamic quorum knows a new disk for what it is. A static one lets it vote again. */
  @Override
  public boolean survivesAWipe() {
    return isDynamic;
  }

  @Override
  public List<String> warnings() {
    long answerNanos = heartbeatNanos + cluster.longestRoundTripNanos();
    List<String> warnings = new ArrayList<>();
    for (Setting<Long> timeout : List.of(KRaft.FETCH_TIMEOUT, KRaft.REQUEST_TIMEOUT)) {
      long shortestNanos = Collections.min(cluster.perNode(settings -> settings.get(timeout)));
      if (shortestNanos <= answerNanos) {
        warnings.add(
            "%s is %s, but an idle leader may take %s to answer a fetch: expect needless elections."
                .formatted(timeout.name(), Time.format(shortestNanos), Time.format(answerNanos)));
      }
    }
    return warnings;
  }
}
