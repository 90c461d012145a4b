package electsim.experiments.reproduce;

import java.util.List;

/**
 * The experiments that set the simulation beside published results, real clusters and incidents.
 */
public final class Validations {
  private Validations() {}

  /** In the order in which they run. */
  public static List<Experiment> all() {
    return List.of(
        new RaftFigure16(),
        new RaftWan(),
        new ZooKeeperFailovers(),
        new EtcdFailovers(),
        new EtcdOperations(),
        new ConsulFailovers(),
        new KRaftFailovers(),
        new ZenFailovers(),
        new OpenSearchFailovers(),
        new NetworkFaults(),
        new Incidents());
  }
}
