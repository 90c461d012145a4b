package electsim.algorithms.elastic;

/** Who awaits the members' answers to a publication. */
public interface Acks {
  /** For a change of the cluster's own, which no client awaits. */
  Acks NOBODY = new Acks() {};

  /** The data that the state adds to the last, which is all that travels. */
  default long newBytes() {
    return 0;
  }

  /** The publication begins. So many members will answer, the master among them. */
  default void expect(int members) {}

  /** A member has applied the state, or has failed to. */
  default void onAnswer(boolean applied) {}

  /** The master has lost its office before the state was committed. */
  default void onFailedToCommit() {}
}
