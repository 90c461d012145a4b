package electsim.algorithms.raft;

import electsim.algorithms.raft.election.Optimizations;
import electsim.core.api.Algorithm;
import electsim.core.api.Cluster;
import electsim.core.api.Protocol;
import electsim.core.api.Setting;
import electsim.core.api.Tuning;
import electsim.core.model.Distribution;
import java.util.List;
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
    Optimizations switches = Optimizations.of(cluster);
    return new EffectiveTimeouts(
        switches.accelerate(cluster.settings().get(Raft.ELECTION_TIMEOUT)),
        switches.accelerate(cluster.settings().get(Raft.HEARTBEAT)));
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
    return Raft.configure(cluster, Optimizations.of(cluster));
  }
}
