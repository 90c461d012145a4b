package electsim.algorithms.elastic;

import electsim.core.api.Cluster;
import electsim.core.api.Context;
import electsim.core.api.Setting;
import electsim.core.model.Distribution;

/** The phase of a follower's checks in a stable start, which dates from when it began to follow. */
public final class AdoptionLag {
  public static final Setting<Distribution> SETTING =
      Setting.distribution(
              "adoptionLag",
              Distribution.zero(),
              "In a stable start, how long after the election a follower adopted the master")
          .orZero();

  private AdoptionLag() {}

  /** Draws the time until a follower's first check. Without a lag, all are nearly in step. */
  public static long phaseNanos(Context context, Cluster cluster, Peer master, long intervalNanos) {
    long adoptedNanos =
        cluster.roundTripNanos(master.address(), context.id()) / 2
            + cluster.settings(context.id()).get(SETTING).sample(context.random());
    return adoptedNanos % intervalNanos;
  }
}
