package electsim.algorithms.paxos;

import electsim.algorithms.paxos.PaxosMessage.AppendAccepted;
import electsim.algorithms.paxos.PaxosMessage.AppendEntries;
import electsim.algorithms.paxos.PaxosMessage.AppendRejected;
import electsim.algorithms.paxos.PaxosMessage.RequestVote;
import electsim.algorithms.paxos.PaxosMessage.Vote;
import electsim.algorithms.paxos.PaxosMessage.VoteRefused;
import electsim.algorithms.raft.plain.Raft;
import electsim.core.api.Cluster;
import electsim.core.api.Context;
import electsim.core.api.Log;
import electsim.core.api.Message;
import electsim.core.api.Node;
import electsim.core.api.NodeSet;
import electsim.core.api.Request;
import electsim.core.api.Timer;
import electsim.core.model.Distribution;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One server: its terms and elections, by appendix A of the paper. */
final class PaxosNode implements Node {
  /** The votes that a candidate holds, and the logs that came with them. */
  private record Candidacy(NodeSet voters, List<AcceptedLog> logs) {}

  final Context context;
  final Cluster cluster;
  final Storage storage;

  private final Distribution electionTimeout;
  private final long heartbeatNanos;
  private final Timer electionTimer;

  // At most one of these is set.
  private @Nullable Follower follower;
  private @Nullable Candidacy candidacy;
  private @Nullable Leader leader;

  @SuppressWarnings("NullAway") // The parts call back only once the node is whole.
  PaxosNode(Context context, Cluster cluster) {
    this.context = context;
    this.cluster = cluster;
    this.storage = new Storage(context, this::onDurable);
    this.electionTimeout = cluster.settings(context.id()).get(Raft.ELECTION_TIMEOUT);
    this.heartbeatNanos = cluster.settings(context.id()).get(Raft.HEARTBEAT);
    this.electionTimer = context.timer("election timeout", this::stand);
  }

  /** The first term after the given one that belongs to a server: t mod n = s. */
  static long nextTerm(Cluster cluster, int id, long after) {
    return after + 1 + Math.floorMod(cluster.indexOf(id) - (after + 1), cluster.size());
  }

  void boot() {
    context.clients().applied(log().prefix(storage.commitIndex()));
    restartElectionTimer(0);
  }

  /**
   * Takes this node's place under the leader of the term on its disk.
   *
   * @param graceNanos how long it may be until the first heartbeat arrives
   */
  void settle(int leaderId, long graceNanos) {
    if (leaderId == context.id()) {
      lead(List.of()).settle();
    } else {
      follow(leaderId);
      restartElectionTimer(graceNanos);
    }
  }

  @Override
  public void onMessage(int from, Message received) {
    PaxosMessage message = (PaxosMessage) received;
    if (message.term() > storage.term()) {
      enterTerm(message.term());
    }
    if (message.term() < storage.term()) {
      refuse(from, message);
    } else if (message instanceof AppendEntries append) {
      restartElectionTimer(0);
      follow(from).onAppendEntries(append);
    } else if (message instanceof RequestVote request) {
      // No other server can stand in this term, and the state of its log does not matter.
      restartElectionTimer(0);
      context.send(from, new Vote(request.term(), storage.log(), request.commitIndex()));
    } else if (message instanceof Vote vote) {
      countVote(from, vote.log());
    } else if (leader != null && message instanceof AppendAccepted accepted) {
      leader.onAccepted(from, accepted);
    } else if (leader != null && message instanceof AppendRejected rejected) {
      leader.onRejected(from, rejected);
    }
  }

  /** Tells a candidate or a leader that its term is over. */
  private void refuse(int to, PaxosMessage outdated) {
    if (outdated instanceof RequestVote) {
      context.send(to, new VoteRefused(storage.term()));
    } else if (outdated instanceof AppendEntries) {
      context.send(to, new AppendRejected(storage.term(), 0, Replicator.NO_ATTEMPT, 0));
    }
  }

  /** Gives up whatever this node was in its last term. */
  private void enterTerm(long term) {
    storage.promise(term);
    if (leader != null) {
      leader.retire();
      restartElectionTimer(0);
    }
    follower = null;
    candidacy = null;
    leader = null;
    context.report().unfollow();
  }

  private Follower follow(int leaderId) {
    if (follower == null) {
      follower = new Follower(this, leaderId);
      context.report().follow(leaderId, storage.term());
    }
    return follower;
  }

  private void stand() {
    enterTerm(nextTerm(cluster, context.id(), storage.term()));
    context.report().stand(storage.term());
    restartElectionTimer(0);
    candidacy = new Candidacy(new NodeSet(), new ArrayList<>());
    for (int voter : cluster.voters()) {
      if (voter != context.id()) {
        context.send(voter, new RequestVote(storage.term(), storage.commitIndex()));
      }
    }
    countVote(context.id(), storage.log());
  }

  private void countVote(int voter, AcceptedLog log) {
    if (candidacy == null || !candidacy.voters().add(voter)) {
      return;
    }
    candidacy.logs().add(log);
    if (cluster.membership().isQuorum(candidacy.voters())) {
      lead(candidacy.logs()).takeOffice();
    }
  }

  private Leader lead(List<AcceptedLog> votes) {
    candidacy = null;
    electionTimer.cancel();
    context.report().win(storage.term());
    leader = new Leader(this, votes);
    return leader;
  }

  /** An observer never stands. */
  private void restartElectionTimer(long graceNanos) {
    if (cluster.isVoter(context.id())) {
      electionTimer.start(graceNanos + electionTimeout.sample(context.random()));
    }
  }

  private void onDurable() {
    if (leader != null) {
      leader.onDurable();
    } else if (follower != null) {
      follower.answer(false);
    }
  }

  /** Commits and applies the log up to an index, unless it already has. */
  void commit(long index) {
    if (index > storage.commitIndex()) {
      storage.commit(index);
      context.clients().applied(log().prefix(index));
    }
  }

  long heartbeatNanos() {
    return heartbeatNanos;
  }

  @Override
  public void onRequest(Request request) {
    if (leader != null) {
      leader.serve(request);
    } else if (follower != null) {
      context.clients().redirect(request, follower.leader);
    } else {
      context.clients().refuse(request);
    }
  }

  @Override
  public void extendLog(int entries) {
    storage.preload(AcceptedLog.of(log().appendEmpty(entries), storage.log().latest().term()));
    if (leader != null) {
      leader.onDurable();
    }
  }

  @Override
  public Log log() {
    return storage.log().values();
  }

  @Override
  public String describe() {
    String role = follower == null ? "follower" : "follower of " + follower.leader;
    return "%s, term %s, log %s, committed %s"
        .formatted(
            leader != null ? "leader" : candidacy != null ? "candidate" : role,
            storage.term(),
            log().length(),
            storage.commitIndex());
  }
}
