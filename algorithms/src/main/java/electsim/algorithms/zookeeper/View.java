package electsim.algorithms.zookeeper;

import electsim.core.api.Membership;

/**
 * What a server knows of the ensemble: its dynamic configuration file, and the one named "next".
 *
 * @param active the newest that it knows to be committed
 * @param lastSeen the newest that it knows to be proposed, which may be the active one
 * @param members those of both, with a quorum in each
 */
record View(Configuration active, Configuration lastSeen, Membership members) {
  static View of(Configuration active) {
    return new View(active, active, active.members());
  }

  /** A leader's word replaces even a later proposal, which that leader has done without. */
  View seeing(Configuration proposed) {
    return proposed.isNewerThan(active)
        ? new View(active, proposed, active.members().jointWith(proposed.members()))
        : of(active);
  }

  View activating(Configuration committed) {
    return of(committed).seeing(lastSeen);
  }

  boolean isChanging() {
    return lastSeen.isNewerThan(active);
  }
}
