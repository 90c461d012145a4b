package electsim.algorithms.raft.plain;

import electsim.algorithms.raft.Leader;
import electsim.algorithms.raft.Operations;
import electsim.algorithms.raft.Replicator;
import electsim.core.api.AdminReply;
import electsim.core.api.Context;
import electsim.core.model.AdminRequest;

/**
 * An observer becomes a voter only if it gets all that the leader has within an election timeout
 * (section 4.2.1 of the dissertation), so that commits do not have to wait for it.
 */
public class CatchUpFirst implements Operations {
  @Override
  public void vet(Leader leader, AdminRequest change, AdminReply verdict) {
    if (change.kind() != AdminRequest.Kind.PROMOTE) {
      verdict.done();
      return;
    }
    Context context = leader.node().context();
    long roundNanos = leader.node().rules().timing().shortestTimeoutNanos();
    long goal = leader.offered().length();
    Runnable judge =
        () -> {
          Replicator observer = leader.follower(change.target());
          if (observer != null
              && observer.matchIndex() >= goal
              && observer.silenceNanos() < roundNanos) {
            verdict.done();
          } else {
            verdict.refuse("it did not catch up within an election timeout");
          }
        };
    leader.endsWithTerm(context.after(roundNanos, "catch-up round", judge));
  }
}
