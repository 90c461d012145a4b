package electsim.core.result;

import java.util.List;

/**
 * An outage of a {@link Skim}, or all those like it that a jump has passed over.
 *
 * @param lengthNanos how long one of them lasts
 * @param onsets how many begin, and when
 * @param nanos when they keep the cluster down, and for how long
 * @param inferred whether they lie in a jump, and were not simulated
 */
public record Downtime(
    Reason reason, long lengthNanos, Spread onsets, List<Spread> nanos, boolean inferred) {

  /** Why a cluster is down. Of several that hold in one outage, the last here is its reason. */
  public enum Reason {
    /** The leader was paused or held up, and went on. Or one led, and clients got no answer. */
    STALL,
    /** A leader that had been neither stopped nor cut off was replaced. */
    NEEDLESS_ELECTION,
    /** The leader was stopped or cut off, and the others were a quorum. */
    FAILOVER,
    /** At some time no quorum was running and connected. The recovery from that counts too. */
    LOST_QUORUM,
    /** The outage began upon a step of the operator's. */
    MAINTENANCE
  }

  /** The time down, from one moment up to another. */
  public double nanosWithin(long startNanos, long endNanos) {
    return nanos.stream().mapToDouble(part -> part.within(startNanos, endNanos)).sum();
  }
}
