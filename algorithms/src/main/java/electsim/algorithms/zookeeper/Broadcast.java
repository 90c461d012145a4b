package electsim.algorithms.zookeeper;

import electsim.algorithms.zookeeper.Packet.Commit;
import electsim.algorithms.zookeeper.Packet.Inform;
import electsim.algorithms.zookeeper.Packet.Proposal;
import electsim.core.api.Log;
import electsim.core.api.NodeSet;
import electsim.core.api.Request;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The leader's half of Zab's broadcast: it proposes, counts acknowledgements, commits in order. */
final class Broadcast {
  /** A proposal, in a chain from the last commit to the newest. */
  private static final class Entry {
    final Log log;
    final long proposedAtNanos;
    final NodeSet acks = new NodeSet();
    @Nullable Entry next;

    Entry(Log log, long proposedAtNanos) {
      this.log = log;
      this.proposedAtNanos = proposedAtNanos;
    }
  }

  /** How far along the chain one voter has acknowledged. */
  final class Progress {
    private final int voter;
    private Entry acked = committed;

    private Progress(int voter) {
      this.voter = voter;
    }

    void acknowledge(Log durable) {
      while (acked.next != null && acked.next.log.length() <= durable.length()) {
        acked = acked.next;
        acked.acks.add(voter);
      }
      commit();
    }

    /** Whether it has yet to acknowledge a proposal made by that time. */
    boolean owesAckFrom(long nanos) {
      return acked.next != null && acked.next.proposedAtNanos <= nanos;
    }
  }

  private final Server server;
  private final GroupCommit groupCommit;
  private final List<Link> followers = new ArrayList<>();
  private final List<Link> observers = new ArrayList<>();
  private Entry committed;
  private Entry proposed;

  /** Starts from the server's whole log, which a new leader counts as committed. */
  Broadcast(Server server) {
    this.server = server;
    this.committed = new Entry(server.store().log(), 0);
    this.proposed = committed;
    this.groupCommit = new GroupCommit(server, new Progress(server.id())::acknowledge);
  }

  Log committed() {
    return committed.log;
  }

  Log proposed() {
    return proposed.log;
  }

  /** Sends every later proposal and commit to a follower. */
  Progress addFollower(Link link) {
    followers.add(link);
    return new Progress(link.peer());
  }

  void addObserver(Link link) {
    observers.add(link);
  }

  void remove(Link link) {
    followers.remove(link);
    observers.remove(link);
  }

  void propose(long epoch, Request write) {
    propose(server.store().log().append(epoch, write));
  }

  /** Proposes the entries that uneven logs put in the leader's log behind its back. */
  void proposeBacklog() {
    if (server.store().log().length() > proposed.log.length()) {
      propose(server.store().log());
    }
  }

  private void propose(Log log) {
    Proposal proposal = new Proposal(log, log.sizeBytes() - proposed.log.sizeBytes());
    Entry entry = new Entry(log, server.context().nowNanos());
    proposed.next = entry;
    proposed = entry;
    sendTo(followers, proposal);
    groupCommit.append(log);
  }

  /** Any quorum will do, even one without the leader. */
  private void commit() {
    Log before = committed.log;
    while (committed.next != null && server.ensemble().quorum().isMet(committed.next.acks)) {
      committed = committed.next;
    }
    Log log = committed.log;
    if (log.length() > before.length()) {
      sendTo(followers, new Commit(log));
      sendTo(observers, new Inform(log, log.sizeBytes() - before.sizeBytes()));
      server.apply(log);
    }
  }

  private static void sendTo(List<Link> links, Packet packet) {
    for (Link link : links) {
      link.send(packet);
    }
  }

  void close() {
    groupCommit.close();
  }
}
