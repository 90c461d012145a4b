package electsim.core.model;

import static electsim.core.model.InvalidSetting.require;

/**
 * A node of the cluster.
 *
 * @param site where it stands; empty if no site is named
 * @param voter false for an observer, a learner or a data-only node
 */
public record Member(int id, String site, boolean voter, Host host) {
  public static final int MAX_ID = 9_999;

  /** Stands where a node's id is expected and there is no such node. */
  public static final int NOBODY = -1;

  public Member {
    require(id >= 0 && id <= MAX_ID, "id", "must be from 0 to " + MAX_ID);
  }
}
