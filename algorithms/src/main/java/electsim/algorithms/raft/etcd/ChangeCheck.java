package electsim.algorithms.raft.etcd;

import electsim.algorithms.raft.Leader;
import electsim.algorithms.raft.RaftNode;
import electsim.algorithms.raft.Replicator;
import electsim.core.api.Membership;
import electsim.core.model.AdminRequest;
import electsim.core.model.Time;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * etcd's reasons to refuse a change of members, in its own words. The strict ones go by connections
 * and not by answers, so a frozen member counts as healthy until its streams time out.
 */
record ChangeCheck(Leader leader, boolean strict) {
  private static final long HEALTHY_AFTER_NANOS = Time.seconds(5);
  private static final double SHARE_OF_LOG_IN_SYNC = 0.9;
  private static final String UNHEALTHY = "unhealthy cluster";

  Optional<String> objection(AdminRequest change) {
    int target = change.target();
    return Optional.ofNullable(
        switch (change.kind()) {
          case ADD_VOTER, ADD_OBSERVER -> toAdding(change);
          case PROMOTE -> toPromoting(target);
          case REMOVE -> toRemoving(target);
          case TRANSFER -> null;
        });
  }

  private @Nullable String toAdding(AdminRequest change) {
    Membership members = leader.node().membership();
    if (strict && healthyVoters() < members.voters().length) {
      return UNHEALTHY;
    }
    if (members.contains(change.target())) {
      return "Peer URLs already exists";
    }
    return change.kind() == AdminRequest.Kind.ADD_OBSERVER && members.observers().length > 0
        ? "too many learner members in cluster"
        : null;
  }

  /** Whether the learner is alive is not asked. */
  private @Nullable String toPromoting(int target) {
    Replicator learner = leader.follower(target);
    return learner == null
            || learner.matchIndex() < SHARE_OF_LOG_IN_SYNC * leader.node().log().length()
        ? "can only promote a learner member which is in sync with leader"
        : null;
  }

  /** A learner, or a voter that is not connected, may always go. */
  private @Nullable String toRemoving(int target) {
    RaftNode node = leader.node();
    boolean isActiveVoter =
        node.membership().isVoter(target)
            && (target == node.id() || node.context().connectedNanos(target) >= 0);
    return strict
            && isActiveVoter
            && healthyVoters() - 1 < node.membership().without(target).majority()
        ? UNHEALTHY
        : null;
  }

  private long healthyVoters() {
    RaftNode node = leader.node();
    return Arrays.stream(node.membership().voters())
        .filter(id -> id == node.id() || node.context().connectedNanos(id) > HEALTHY_AFTER_NANOS)
        .count();
  }
}
