package electsim.algorithms.zookeeper;

import electsim.algorithms.raft.optimized.Optimizations;
import electsim.core.api.Algorithm;
import electsim.core.api.Cluster;
import electsim.core.api.Protocol;
import electsim.core.api.Setting;
import electsim.core.api.Tuning;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** ZooKeeper as it ships: Zab under FastLeaderElection. */
public final class ZooKeeper implements Algorithm {
  @Override
  public String type() {
    return "zookeeper";
  }

  @Override
  public String summary() {
    return "Apache ZooKeeper 3.4 to 3.9: FastLeaderElection, then Zab";
  }

  /** Every server tells every other of each vote, so that at twice this a trial ends at a cap. */
  @Override
  public int maxNodes() {
    return 1_000;
  }

  @Override
  public List<Setting<?>> settings() {
    return Stream.of(
            List.<Setting<?>>of(Version.SETTING),
            Config.SETTINGS,
            ElectionConfig.SETTINGS,
            Overheads.SETTINGS,
            Optimizations.settings(false))
        .flatMap(List::stream)
        .toList();
  }

  @Override
  public Optional<Tuning> tuning() {
    return Optional.of(new ZooKeeperTuning());
  }

  @Override
  public Protocol configure(Cluster cluster) {
    List<ElectionConfig> configs = cluster.perNode(ElectionConfig::of);
    return new Ensemble(
        cluster,
        Optimizations.of(cluster),
        server -> new FastLeaderElection(server, configs.get(cluster.indexOf(server.id()))));
  }
}
