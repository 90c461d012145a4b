package example.priority;

import electsim.algorithms.raft.RaftRules;
import electsim.algorithms.raft.election.Patience;
import electsim.algorithms.raft.plain.Raft;
import electsim.core.api.Algorithm;
import electsim.core.api.Cluster;
import electsim.core.api.Protocol;
import electsim.core.api.Setting;
import electsim.core.api.Settings;
import electsim.core.model.Time;
import java.util.List;
import java.util.stream.Stream;

/** Raft in which each node waits a step longer for each rank that it is below the first. */
public final class PriorityRaft implements Algorithm {
  static final Setting<Integer> RANK = Setting.integer("rank", 1, "1 stands first").range(1, 100);
  static final Setting<Long> STEP = Setting.time("rankStep", Time.millis(160), "Delay per rank");

  @Override
  public String type() {
    return "priority-raft";
  }

  @Override
  public String summary() {
    return "Raft that prefers some nodes as its leader";
  }

  @Override
  public List<Setting<?>> settings() {
    return Stream.concat(Raft.SETTINGS.stream(), Stream.of(RANK, STEP)).toList();
  }

  @Override
  public Protocol configure(Cluster cluster) {
    return Raft.protocol(cluster, PriorityRaft::rules);
  }

  private static RaftRules rules(Settings settings) {
    Patience usual = Raft.patience(settings);
    long delayNanos = (settings.get(RANK) - 1) * settings.get(STEP);
    return Raft.rules(settings, (wait, node, rng) -> usual.nanos(wait, node, rng) + delayNanos);
  }
}
