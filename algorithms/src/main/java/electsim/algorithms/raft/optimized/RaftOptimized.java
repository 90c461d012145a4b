package electsim.algorithms.raft.optimized;

import electsim.algorithms.raft.RaftRules;
import electsim.algorithms.raft.election.Patience;
import electsim.algorithms.raft.plain.Raft;
import electsim.algorithms.raft.plain.RaftTuning;
import electsim.core.api.Algorithm;
import electsim.core.api.Cluster;
import electsim.core.api.Protocol;
import electsim.core.api.Setting;
import electsim.core.api.Settings;
import electsim.core.api.Tuning;
import electsim.core.model.Distribution;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Raft with the four switches of Zhou and Cao (2023). */
public final class RaftOptimized implements Algorithm {
  /**
   * The values of {@code electionTimeout} and {@code heartbeat} that make {@code raft} as eager.
   */
  public record EffectiveTimeouts(Distribution electionTimeout, long heartbeatNanos) {}

  /** The times in effect after acceleration, in a cluster with this algorithm's settings. */
  public static EffectiveTimeouts effectiveTimeouts(Cluster cluster) {
    Settings settings = accelerated(cluster.settings(), Optimizations.of(cluster));
    return new EffectiveTimeouts(settings.get(Raft.ELECTION_TIMEOUT), settings.get(Raft.HEARTBEAT));
  }

  @Override
  public String type() {
    return "raft-optimized";
  }

  @Override
  public String summary() {
    return "Raft with pruning, batching, delayed retry and an accelerated heartbeat";
  }

  @Override
  public List<Setting<?>> settings() {
    return Stream.concat(Raft.SETTINGS.stream(), Optimizations.settings(true).stream()).toList();
  }

  @Override
  public Optional<Tuning> tuning() {
    return Optional.of(new RaftTuning());
  }

  @Override
  public Protocol configure(Cluster cluster) {
    Optimizations switches = Optimizations.of(cluster);
    return Raft.protocol(
        cluster, settings -> rules(cluster, accelerated(settings, switches), switches));
  }

  private static Settings accelerated(Settings settings, Optimizations switches) {
    return settings.with(
        Map.of(
            Raft.HEARTBEAT.name(), switches.accelerate(settings.get(Raft.HEARTBEAT)),
            Raft.ELECTION_TIMEOUT.name(), switches.accelerate(settings.get(Raft.ELECTION_TIMEOUT)),
            Raft.CANDIDATE_TIMEOUT.name(), switches.accelerate(Raft.candidateTimeout(settings))));
  }

  private static RaftRules rules(Cluster cluster, Settings settings, Optimizations switches) {
    RaftRules plain = Raft.rules(settings, patience(settings, switches));
    return plain
        .withElection(
            plain
                .election()
                .withCanvass(switches.canvass(cluster, Raft.candidateTimeout(settings))))
        .withTransport(node -> new OptimizedStreams(node.context(), switches));
  }

  private static Patience patience(Settings settings, Optimizations switches) {
    if (!switches.delayedRetry()) {
      return Raft.patience(settings);
    }
    // Leases last for the shortest timeout, so a successor that stood just then would meet some.
    boolean hasLeases = settings.get(Raft.PRE_VOTE) || settings.get(Raft.CHECK_QUORUM);
    long shortestNanos = Patience.shortestNanos(settings.get(Raft.ELECTION_TIMEOUT));
    long stepNanos = switches.retryStepNanos();
    return new DelayedRetry(
        shortestNanos + (hasLeases ? stepNanos : 0), stepNanos, Raft.patience(settings));
  }
}
