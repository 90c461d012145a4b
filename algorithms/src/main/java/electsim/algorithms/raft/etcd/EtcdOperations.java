package electsim.algorithms.raft.etcd;

import electsim.algorithms.raft.Configuration;
import electsim.algorithms.raft.Leader;
import electsim.algorithms.raft.Operations;
import electsim.algorithms.raft.RaftNode;
import electsim.algorithms.raft.election.ElectionMessage.Candidacy;
import electsim.core.api.AdminReply;
import electsim.core.api.Context;
import electsim.core.api.Membership;
import electsim.core.api.Message;
import electsim.core.model.AdminRequest;
import electsim.core.model.Member;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * An etcd member counts by a change only once it has applied it, exits when it finds that it was
 * removed, and hands over before it shuts down.
 *
 * @param strict the setting {@code strict-reconfig-check}
 * @param requestTimeoutNanos how long it waits for a successor to lead
 */
record EtcdOperations(boolean strict, long requestTimeoutNanos) implements Operations {
  private static final String REMOVED = "the member has been permanently removed from the cluster";

  /** The receiver was removed by the change at this index. */
  record Removed(long index) implements Message {}

  @Override
  public Configuration inForce(Configuration latest, Configuration committed) {
    return committed;
  }

  @Override
  public void vet(Leader leader, AdminRequest change, AdminReply verdict) {
    new ChangeCheck(leader, strict)
        .objection(change)
        .ifPresentOrElse(verdict::refuse, verdict::done);
  }

  /** A member that is added again has a new id, so the old one's data is of no use to it. */
  @Override
  public void onChangeCommitted(RaftNode node, Configuration before) {
    if (before.membership().contains(node.id()) && removalIndex(node, node.id()) > before.index()) {
      node.context().exit(REMOVED);
    }
  }

  private static long removalIndex(RaftNode node, int id) {
    return node.storage().committedConfiguration().removalIndex(id);
  }

  /**
   * One that has not been added has no id, so it cannot vote in the name of one that was removed.
   */
  @Override
  public void onBoot(RaftNode node) {
    Membership told = node.context().joining();
    if (told != null && !told.contains(node.id())) {
      node.context().exit("error validating peerURLs: member count is unequal");
    } else if (!node.storage().isBlank() && !node.membership().contains(node.id())) {
      node.context().exit(REMOVED);
    }
  }

  @Override
  public boolean intercept(RaftNode node, int from, Message message) {
    if (message instanceof Candidacy request && !node.membership().contains(from)) {
      long index = removalIndex(node, from);
      if (index > 0) {
        node.send(from, new Removed(index));
      }
      return request.lastLogIndex() <= index; // With a longer log it may have been added again.
    }
    if (message instanceof Removed removed
        && !node.storage().isBlank()
        && node.storage().committedConfiguration().index() < removed.index()) {
      node.context().exit(REMOVED);
    }
    return false;
  }

  /** A learner takes neither writes nor linearisable reads. */
  @Override
  public boolean servesClients(RaftNode node) {
    return node.membership().isVoter(node.id());
  }

  @Override
  public void transfer(Leader leader, int successor, AdminReply reply) {
    RaftNode node = leader.node();
    if (!node.membership().isVoter(successor)) {
      reply.refuse("bad leader transferee");
      return;
    }
    leader.handOver().begin(successor, AdminReply.of(() -> {}, reply::refuse));
    awaitLeader(node, successor, node.context().nowNanos() + requestTimeoutNanos, reply);
  }

  /** Looks once a tick. */
  private static void awaitLeader(RaftNode node, int successor, long untilNanos, AdminReply reply) {
    Context context = node.context();
    if (node.election().leader() == successor) {
      reply.done();
    } else if (context.nowNanos() >= untilNanos) {
      reply.refuse("request timed out, leader transfer took too long");
    } else {
      context.after(
          node.rules().timing().heartbeatNanos(),
          "hand-over check",
          () -> awaitLeader(node, successor, untilNanos, reply));
    }
  }

  @Override
  public void onShutdown(RaftNode node, Runnable exit) {
    Leader leader = node.leader();
    int successor = leader == null ? Member.NOBODY : longestConnected(node);
    if (leader == null || successor == Member.NOBODY) {
      exit.run();
      return;
    }
    leader.handOver().begin(successor, AdminReply.of(() -> {}, reason -> {}));
    long untilNanos = node.context().nowNanos() + requestTimeoutNanos;
    awaitLeader(node, successor, untilNanos, AdminReply.of(exit, reason -> exit.run()));
  }

  /** Voters that were connected at the same instant, as in a stable start, have equal chances. */
  private static int longestConnected(RaftNode node) {
    Context context = node.context();
    List<Integer> peers = new ArrayList<>();
    for (int voter : node.membership().voters()) {
      if (voter != node.id() && context.connectedNanos(voter) >= 0) {
        peers.add(voter);
      }
    }
    context.random().shuffle(peers);
    return peers.stream()
        .max(Comparator.comparingLong(context::connectedNanos))
        .orElse(Member.NOBODY);
  }
}
