package electsim.algorithms.raft;

import electsim.core.api.Membership;
import electsim.core.api.Request;

/**
 * A membership, as an entry of the log. Each points to the one that it replaced, so the last stands
 * for them all.
 */
public final class Configuration implements Request.Operation {
  /** What a node holds that was started with an empty disk, to join a cluster. */
  static final Configuration NONE = new Configuration(Membership.NONE);

  private final Membership membership;
  private final long index;
  private final Configuration previous;

  /** The founders', which comes before the log. */
  Configuration(Membership membership) {
    this.membership = membership;
    this.index = 0;
    this.previous = this;
  }

  Configuration(Membership membership, long index, Configuration previous) {
    this.membership = membership;
    this.index = index;
    this.previous = previous;
  }

  public Membership membership() {
    return membership;
  }

  /** Its place in the log. */
  public long index() {
    return index;
  }

  /** The last one among so many of the log's entries. */
  Configuration asOf(long logIndex) {
    Configuration configuration = this;
    while (configuration.index > logIndex) {
      configuration = configuration.previous;
    }
    return configuration;
  }

  /** The index of the last change that removed a node; 0 if none has. */
  public long removalIndex(int id) {
    for (Configuration later = this; later.index > 0; later = later.previous) {
      if (later.previous.membership.contains(id) && !later.membership.contains(id)) {
        return later.index;
      }
    }
    return 0;
  }

  @Override
  public String toString() {
    return membership.toString();
  }
}
