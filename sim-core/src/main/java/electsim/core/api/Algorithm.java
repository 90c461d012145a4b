package electsim.core.api;

import electsim.core.model.Setup;
import java.util.List;
import java.util.Optional;

/** An election algorithm. Implementations are found through {@link java.util.ServiceLoader}. */
public interface Algorithm {
  /** Its {@code type} in a scenario. */
  String type();

  /** One line on what it is. */
  String summary();

  /** Every setting that it takes, with its default, in the order in which to list them. */
  List<Setting<?>> settings();

  /**
   * Fits the algorithm to a cluster.
   *
   * @throws electsim.core.model.InvalidSetting if the settings do not suit each other or the
   *     cluster
   */
  Protocol configure(Cluster cluster);

  /** The most nodes for which a failover or a cold start gives an answer within the usual caps. */
  default int maxNodes() {
    return Setup.MAX_NODES;
  }

  /** What {@code tune} may change. An algorithm that declares nothing is not tuned. */
  default Optional<Tuning> tuning() {
    return Optional.empty();
  }
}
