package electsim.algorithms.zookeeper;

import electsim.algorithms.raft.election.ElectionRules;
import electsim.algorithms.raft.election.Lease;
import electsim.algorithms.raft.election.Patience;
import electsim.algorithms.raft.optimized.DelayedRetry;
import electsim.algorithms.raft.optimized.Optimizations;
import electsim.core.api.Algorithm;
import electsim.core.api.Cluster;
import electsim.core.api.Protocol;
import electsim.core.api.Setting;
import electsim.core.api.Settings;
import electsim.core.api.Tuning;
import electsim.core.model.Distribution;
import electsim.core.model.Time;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Zab under Raft's election, with the four switches of Zhou and Cao (2023). */
public final class ZooKeeperOptimized implements Algorithm {
  /** Enough for the other followers to have noticed the loss of the leader too. */
  private static final long LEAST_DEFAULT_TIMEOUT_NANOS = Time.millis(20);

  private static final Setting<Distribution> ELECTION_TIMEOUT =
      Setting.distribution(
              "electionTimeout",
              Distribution.zero(),
              "How long a server that has lost its leader waits before it stands. Default: from T"
                  + " to 2T, where T is twice what a vote takes, and at least 20ms")
          .withoutDefault();

  /** Raft's default is too short here, where servers start their timers some way apart. */
  private static final Setting<Long> RETRY_STEP =
      Setting.time(
              "retryStep",
              1,
              "From one successor's turn to the next. Default: half the shortest default election timeout")
          .withoutDefault()
          .clusterWide();

  /**
   * The election timeout of a cluster with this algorithm's settings. The accelerated heartbeat
   * leaves it alone, since it is Zab that notices a failure: see {@link Protocol#heartbeatNanos}
   * and {@link Protocol#detectionNanos} for the pings and the sync limit in effect.
   */
  public static Distribution electionTimeout(Cluster cluster) {
    return electionTimeout(cluster.settings(), defaultTimeout(cluster));
  }

  private static Distribution electionTimeout(Settings settings, Distribution otherwise) {
    return settings.find(ELECTION_TIMEOUT).orElse(otherwise);
  }

  /** A vote takes a round trip, two fsyncs, and the candidate's time to handle every answer. */
  private static Distribution defaultTimeout(Cluster cluster) {
    double voteNanos =
        cluster.longestRoundTripNanos()
            + 2.0 * cluster.longestFsyncNanos()
            + (double) cluster.voters().length * cluster.longestProcessingNanos();
    long leastNanos =
        (long)
            Math.min(
                Time.LIMIT / 2.0, Math.max((double) LEAST_DEFAULT_TIMEOUT_NANOS, 2 * voteNanos));
    return Distribution.uniform(leastNanos, 2 * leastNanos);
  }

  @Override
  public String type() {
    return "zookeeper-optimized";
  }

  @Override
  public String summary() {
    return "ZooKeeper's Zab under Raft's election, with the four optimisations";
  }

  @Override
  public List<Setting<?>> settings() {
    return Stream.of(
            Config.SETTINGS,
            List.<Setting<?>>of(ELECTION_TIMEOUT),
            Optimizations.settings(true),
            Overheads.SETTINGS)
        .flatMap(List::stream)
        .<Setting<?>>map(setting -> setting.name().equals(RETRY_STEP.name()) ? RETRY_STEP : setting)
        .toList();
  }

  @Override
  public Optional<Tuning> tuning() {
    return Optional.of(new ZooKeeperTuning());
  }

  @Override
  public Protocol configure(Cluster cluster) {
    Optimizations switches = Optimizations.of(cluster);
    Distribution otherwise = defaultTimeout(cluster);
    long stepNanos =
        switches.delayedRetry()
            ? cluster.settings().find(RETRY_STEP).orElse(Patience.shortestNanos(otherwise) / 2)
            : 0;
    List<RaftElector.Policy> policies =
        cluster.perNode(
            settings -> {
              Distribution timeout = electionTimeout(settings, otherwise);
              Patience random = Patience.random(timeout, timeout);
              // Pre-votes let a server join a live ensemble without an election, as in ZooKeeper.
              return new RaftElector.Policy(
                  new ElectionRules(true, Lease.PRE_VOTES, switches.canvass(cluster, timeout)),
                  switches.delayedRetry()
                      ? new DelayedRetry(Patience.shortestNanos(timeout), stepNanos, random)
                      : random);
            });
    return new Ensemble(
        cluster,
        switches,
        server -> new RaftElector(server, policies.get(cluster.indexOf(server.id()))));
  }
}
