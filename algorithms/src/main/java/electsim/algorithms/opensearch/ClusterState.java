package electsim.algorithms.opensearch;

import electsim.algorithms.elastic.Members;
import electsim.core.api.Log;
import java.util.List;

/**
 * What a leader publishes.
 *
 * @param metadata the clients' writes
 */
record ClusterState(Stamp stamp, Members members, Voting voting, Log metadata) {
  /** What an empty disk holds. */
  static final ClusterState BLANK =
      new ClusterState(
          new Stamp(0, 0), Members.of(List.of()), Voting.by(VotingConfiguration.NONE), Log.EMPTY);

  long term() {
    return stamp.term();
  }

  long version() {
    return stamp.version();
  }

  ClusterState with(Members others) {
    return new ClusterState(stamp, others, voting, metadata);
  }

  ClusterState with(Voting other) {
    return new ClusterState(stamp, members, other, metadata);
  }

  ClusterState with(Log other) {
    return new ClusterState(stamp, members, voting, other);
  }

  ClusterState next(long term) {
    return new ClusterState(new Stamp(term, version() + 1), members, voting, metadata);
  }

  @Override
  public String toString() {
    String writes = metadata.length() == 0 ? "" : ", " + metadata.length() + " writes";
    return stamp + ", " + members.size() + " members, " + voting + writes;
  }
}
