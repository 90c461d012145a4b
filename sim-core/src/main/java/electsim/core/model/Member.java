package electsim.core.model;

import static electsim.core.model.InvalidSetting.require;

/**
 * A machine of the cluster.
 *
 * @param site where it stands; empty if no site is named
 * @param role what it is at the start. A procedure may change that.
 */
public record Member(int id, String site, Role role, Host host) {
  public static final int MAX_ID = 9_999;

  /** Stands where a node's id is expected and there is no such node. */
  public static final int NOBODY = -1;

  /** A machine's part in the first membership. */
  public enum Role {
    VOTER,
    /** An observer, a learner or a data-only node. */
    OBSERVER,
    /** Not yet a member. Its process is stopped. */
    SPARE
  }

  public Member {
    require(id >= 0 && id <= MAX_ID, "id", "must be from 0 to " + MAX_ID);
  }

  /** A voter, or else an observer. */
  public Member(int id, String site, boolean voter, Host host) {
    this(id, site, voter ? Role.VOTER : Role.OBSERVER, host);
  }

  public boolean voter() {
    return role == Role.VOTER;
  }

  public boolean spare() {
    return role == Role.SPARE;
  }

  public Member on(Host other) {
    return new Member(id, site, role, other);
  }
}
