package electsim.algorithms.kraft;

import electsim.core.api.Release;

/** The rules that differ between releases of Kafka. */
record Features(Release release) {
  private boolean since(int major, int minor) {
    return !release.isBefore(major, minor);
  }

  /** Whether a leader resigns when no majority fetches. */
  boolean checksQuorum() {
    return since(3, 7);
  }

  /**
   * Whether voters can come and go (KIP-853). With that, voters began to ask around for a leader,
   * and leaders to announce themselves for as long as they lead.
   */
  boolean hasDynamicQuorum() {
    return since(3, 9);
  }

  /** Whether a voter is prospective before it is a candidate (KIP-996). */
  boolean hasPreVote() {
    return since(4, 0);
  }

  /** Whether a candidate that cannot win backs off, rather than sitting out its timer. */
  boolean backsOffWhenRefused() {
    return !since(4, 1);
  }

  /** Whether a higher watermark is enough to answer a fetch. */
  boolean spreadsWatermark() {
    return since(4, 1);
  }

  /** Whether an observer gives up on its leader after the fetch timeout. */
  boolean observersTimeOut() {
    return !since(4, 2);
  }

  /** Whether a leader repeats its announcement only to the voters that do not fetch. */
  boolean announcesOnlyToSilentVoters() {
    return since(4, 2);
  }

  boolean hasAutoJoin() {
    return since(4, 2);
  }

  boolean hasFetchMaxBytes() {
    return since(4, 3);
  }
}
