package electsim.algorithms.raft;

import electsim.core.api.AdminReply;
import electsim.core.api.Membership;
import electsim.core.api.NodeSet;
import electsim.core.model.AdminRequest;
import org.jspecify.annotations.Nullable;

/** Takes an operator's change of members through one leader's log. */
final class Changes {
  private record Asked(AdminRequest request, AdminReply reply) {}

  private Leader leader;
  private Storage storage;
  private Operations operations;

  /** An operator who asks again, or asks for something else, has given up on the last request. */
  private @Nullable Asked approved;

  Changes(Leader leader, RaftNode node) {
    this.leader = leader;
    this.storage = node.storage();
    this.operations = node.rules().operations();
  }

  void onRequest(AdminRequest request, AdminReply reply) {
    Membership present = storage.latestConfiguration().membership();
    Membership wanted = present.after(request);
    if (request.kind() == AdminRequest.Kind.PROMOTE && !present.contains(request.target())) {
      reply.refuse("it is not a member");
    } else if (!wanted.isQuorum(NodeSet.of(wanted.voters()))) {
      reply.refuse("too few voters would be left for a quorum");
    } else if (wanted.equals(present)) {
      approve(new Asked(request, reply));
    } else {
      operations.vet(
          leader, request, AdminReply.of(() -> approve(new Asked(request, reply)), reply::refuse));
    }
  }

  private void approve(Asked asked) {
    approved = asked;
    leader.whenFree(this::proceed);
  }

  /** Appends the change, or says that it is made, if the time for either has come. */
  void proceed() {
    Asked asked = approved;
    if (asked == null) {
      return;
    }
    Membership present = storage.latestConfiguration().membership();
    Membership wanted = present.after(asked.request());
    if (wanted.equals(present)) {
      if (!storage.hasUncommittedChange() && leader.hasCommittedInTerm()) {
        approved = null;
        asked.reply().done();
      }
    } else if (leader.handOver().isUnderWay()) {
      approved = null;
      asked.reply().refuse("leadership transfer in progress");
    } else if (operations.mayBeginChange(leader) && wanted.voters().length > 0) {
      leader.appendChange(wanted);
    }
  }
}
