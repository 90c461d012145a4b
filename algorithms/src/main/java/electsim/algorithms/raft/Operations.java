package electsim.algorithms.raft;

import electsim.core.api.AdminReply;
import electsim.core.api.Message;
import electsim.core.model.AdminRequest;

/**
 * What a system does when an operator changes its members, moves its leader, or starts or stops a
 * server. The defaults are those of chapters 3 and 4 of Ongaro's dissertation, in which members
 * come and go one at a time, so that any majority of the old overlaps any of the new.
 */
public interface Operations {
  /** The membership by which a node counts: the last in its log, committed or not. */
  default Configuration inForce(Configuration latest, Configuration committed) {
    return latest;
  }

  /** A voter may. So may one whose removal is not committed, since it may be needed for that. */
  default boolean mayStand(RaftNode node) {
    return node.membership().isVoter(node.id())
        || node.storage().committedConfiguration().membership().isVoter(node.id());
  }

  /**
   * Whether a leader may append a change; one that is asked for sooner waits. The last change must
   * be committed. So must an entry of the leader's own term, or else a change that an earlier
   * leader left on a minority could still win, and be two steps away from this one.
   */
  default boolean mayBeginChange(Leader leader) {
    return !leader.node().storage().hasUncommittedChange() && leader.hasCommittedInTerm();
  }

  /** Approves or refuses a change, at once or later. */
  default void vet(Leader leader, AdminRequest change, AdminReply verdict) {
    verdict.done();
  }

  /** A node has learnt that a change is committed. A leader that it leaves out steps down. */
  default void onChangeCommitted(RaftNode node, Configuration before) {
    if (node.leader() != null && !mayStand(node)) {
      node.context().note("steps down: it is no longer a voter");
      node.election().stepDown();
    }
  }

  /** Hands a leader's office to another member, and answers the operator. */
  default void transfer(Leader leader, int successor, AdminReply reply) {
    if (leader.node().membership().isVoter(successor)) {
      leader.handOver().begin(successor, reply);
    } else {
      reply.refuse("it is not a voter");
    }
  }

  /** A process has started, and loaded its data. */
  default void onBoot(RaftNode node) {}

  /** Begins a clean stop, which ends when {@code exit} is run. */
  default void onShutdown(RaftNode node, Runnable exit) {
    exit.run();
  }

  /** Whether a node takes clients' requests. */
  default boolean servesClients(RaftNode node) {
    return true;
  }

  /** Sees a candidate's request, or a message of the system's own. True to drop it. */
  default boolean intercept(RaftNode node, int from, Message message) {
    return false;
  }
}
