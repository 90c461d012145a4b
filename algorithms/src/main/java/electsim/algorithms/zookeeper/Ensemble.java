package electsim.algorithms.zookeeper;

import electsim.algorithms.raft.optimized.Optimizations;
import electsim.algorithms.zookeeper.session.LockHolders;
import electsim.core.api.Cluster;
import electsim.core.api.Context;
import electsim.core.api.Membership;
import electsim.core.api.Node;
import electsim.core.api.NodeSet;
import electsim.core.api.PeerLinks;
import electsim.core.api.Protocol;
import electsim.core.api.Quorum;
import electsim.core.api.SessionClients;
import electsim.core.api.StableStart;
import electsim.core.model.AdminRequest;
import electsim.core.model.Member;
import electsim.core.model.Time;
import electsim.core.model.Workload;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Zab fitted to a cluster, under some election: what all servers of all trials share. */
final class Ensemble implements Protocol {
  private final Cluster cluster;
  private final Function<Server, Elector> electors;
  private final Optimizations switches;
  private final Quorum quorum;
  private final Config common;
  private final List<Config> configs;
  private final View firstView;
  private final boolean hasReconfig;
  private final NodeSet weighted = new NodeSet();
  private final @Nullable LockHolders lockHolders;
  private final boolean standalone;
  private final long roundTripNanos;
  private final SettledEnsemble settled;

  Ensemble(Cluster cluster, Optimizations switches, Function<Server, Elector> electors) {
    this.cluster = cluster;
    this.switches = switches;
    this.electors = electors;
    this.quorum = Groups.quorumOf(cluster);
    this.common = Config.of(cluster.settings(), switches);
    this.configs = cluster.perNode(settings -> Config.of(settings, switches));
    Workload.Sessions sessions = cluster.sessions();
    this.lockHolders =
        sessions == null
            ? null
            : new LockHolders(sessions, common.sessionLimits(), common.syncLimitNanos());
    this.standalone =
        cluster.membership().members().length == 1 && configs.get(0).standaloneEnabled();
    this.roundTripNanos = cluster.longestRoundTripNanos();
    this.hasReconfig = configs.stream().allMatch(config -> config.version().hasReconfig());
    Membership first = cluster.membership();
    this.firstView =
        View.of(new Configuration(0, decidesByMajority() ? first : first.withQuorum(quorum)));
    Arrays.stream(cluster.ids())
        .filter(id -> Groups.weightOf(cluster, id) > 0)
        .forEach(weighted::add);
    this.settled = new SettledEnsemble(this);
  }

  Cluster cluster() {
    return cluster;
  }

  Optimizations switches() {
    return switches;
  }

  Config config(int id) {
    return configs.get(cluster.indexOf(id));
  }

  Elector electorFor(Server server) {
    return electors.apply(server);
  }

  Membership firstMembers() {
    return firstView.members();
  }

  /**
   * The configuration that the operator gave a server with an empty disk. As ZooKeeper's manual
   * advises, one that has yet to be added lists itself as an observer, so that it forms no quorum.
   */
  View writtenFor(Context context) {
    Membership joining = context.joining();
    if (joining == null) {
      return firstView;
    }
    Membership listed =
        decidesByMajority() ? Membership.of(joining.voters(), joining.observers()) : firstMembers();
    int id = context.id();
    return View.of(new Configuration(0, listed.contains(id) ? listed : listed.withObserver(id)));
  }

  boolean hasReconfig() {
    return hasReconfig;
  }

  boolean decidesByMajority() {
    return quorum.equals(Quorum.atLeast(cluster.majority()));
  }

  /** A voter without weight never leads. */
  boolean hasWeight(int id) {
    return weighted.contains(id);
  }

  boolean isStandalone(int id) {
    return standalone && cluster.isVoter(id);
  }

  @Override
  public Quorum quorum() {
    return quorum;
  }

  @Override
  public long heartbeatNanos() {
    return common.pingNanos();
  }

  @Override
  public long heartbeatNanos(int leader) {
    return config(leader).pingNanos();
  }

  @Override
  public boolean commitsWithoutLeadersDisk() {
    return true;
  }

  @Override
  public long farBehindEntries(int writeBytes) {
    double diffBytes = common.snapshotSizeFactor() * common.dataBytes();
    long writes = (long) (diffBytes / ((long) writeBytes + LearnerHandler.TXN_HEADER_BYTES));
    return common.dataBytes() == 0 ? 0 : Math.max(common.commitLogCount(), writes) + 1;
  }

  @Override
  public long detectionNanos() {
    return common.syncLimitNanos();
  }

  /** A settled leader pings at once, so the read timeouts have their phase after one exchange. */
  @Override
  public long settlingNanos() {
    return 2 * roundTripNanos;
  }

  @Override
  public int stableLeader(int proposed) {
    return hasWeight(proposed) ? proposed : highestElectableBut(Member.NOBODY);
  }

  @Override
  public Set<AdminRequest.Kind> adminRequests() {
    return hasReconfig ? Reconfig.REQUESTS : Set.of();
  }

  @Override
  public boolean joinsByStarting() {
    return false;
  }

  @Override
  public Node boot(Context context) {
    Server server = new Server(context, this);
    server.boot();
    return server;
  }

  @Override
  public Node settled(Context context, StableStart start) {
    return settled.server(context, start);
  }

  /** Only Raft's election uses the standing connections. It redials as eagerly as a learner. */
  @Override
  public PeerLinks peerLinks() {
    return PeerLinks.of(Math.max(Time.SECOND, 4 * roundTripNanos), Time.millis(100));
  }

  @Override
  public @Nullable SessionClients sessionClients() {
    return lockHolders;
  }

  @Override
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>(switches.warnings());
    cluster.quorumWarning(cluster.quorumSize(Quorum.SIZE)).ifPresent(warnings::add);
    cluster.perNode(settings -> Version.of(settings).warnings(settings)).stream()
        .flatMap(List::stream)
        .distinct()
        .forEach(warnings::add);
    if (common.syncLimitNanos() < 10 * roundTripNanos) {
      warnings.add(
          "A sync limit of %s is under ten round trips of %s: a healthy leader may be dropped."
              .formatted(Time.format(common.syncLimitNanos()), Time.format(roundTripNanos)));
    }
    if (lockHolders != null) {
      warnings.addAll(lockHolders.warnings());
    }
    return warnings;
  }

  int highestElectableBut(int excluded) {
    int[] voters = cluster.voters();
    for (int i = voters.length - 1; i >= 0; i--) {
      if (voters[i] != excluded && hasWeight(voters[i])) {
        return voters[i];
      }
    }
    return Member.NOBODY;
  }
}
