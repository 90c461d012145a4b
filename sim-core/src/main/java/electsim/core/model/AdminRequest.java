package electsim.core.model;

import java.util.Locale;

/** What an operator asks of a leader: a change of members, or a hand-over. */
public record AdminRequest(Kind kind, int target) {
  /** What is to be done with the target. */
  public enum Kind {
    ADD_VOTER,
    ADD_OBSERVER,
    /** Make an observer a voter. */
    PROMOTE,
    REMOVE,
    /** Hand the leadership over to it. */
    TRANSFER
  }

  @Override
  public String toString() {
    return kind.name().toLowerCase(Locale.ROOT).replace('_', ' ') + " " + target;
  }
}
