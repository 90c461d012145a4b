package electsim.core.api;

import electsim.core.model.Setup;
import java.util.List;
import java.util.Optional;

/**
 * An election algorithm: its name, its settings and how to fit it to a cluster. Give the class a
 * public constructor without arguments, and name it in {@code
 * META-INF/services/electsim.core.api.Algorithm}, where {@link java.util.ServiceLoader} finds it.
 */
public interface Algorithm {
  /** The name by which a scenario asks for it, such as "raft". */
  String type();

  /** One line on what it is, for the list that {@code electsim algorithms} prints. */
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

  /**
   * The most nodes for which a failover or a cold start still ends within a trial's usual caps. A
   * scenario with more is refused.
   */
  default int maxNodes() {
    return Setup.MAX_NODES;
  }

  /** What {@code tune} may change. An algorithm that declares nothing is not tuned. */
  default Optional<Tuning> tuning() {
    return Optional.empty();
  }
}
