package electsim.core.engine.host;

import electsim.core.model.Rng;

/**
 * A trial's random streams. Each part of the world has its own, so that every algorithm and every
 * setting meets the same faults however many numbers it draws itself.
 */
public final class RandomStreams {
  public final Rng start = new Rng(0);
  public final Rng faultTimes = new Rng(0);
  public final Rng faultTargets = new Rng(0);
  public final Rng procedure = new Rng(0);
  final Rng network = new Rng(0);
  final Rng hosts = new Rng(0);
  final Rng protocol = new Rng(0);
  final Rng workload = new Rng(0);

  public void reseed(long seed, long trial) {
    Rng root = new Rng(Rng.derive(seed, trial));
    start.reseedFrom(root);
    faultTimes.reseedFrom(root);
    faultTargets.reseedFrom(root);
    reseedCluster(root);
    procedure.reseedFrom(root);
  }

  /** Draws anew all that the cluster and its clients do, and leaves the faults as they are. */
  void reseedCluster(Rng root) {
    network.reseedFrom(root);
    hosts.reseedFrom(root);
    protocol.reseedFrom(root);
    workload.reseedFrom(root);
  }
}
