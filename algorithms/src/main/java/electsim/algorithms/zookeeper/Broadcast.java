package electsim.algorithms.zookeeper;

import electsim.algorithms.zookeeper.Packet.Activate;
import electsim.algorithms.zookeeper.Packet.Commit;
import electsim.algorithms.zookeeper.Packet.Inform;
import electsim.algorithms.zookeeper.Packet.Proposal;
import electsim.core.api.Log;
import electsim.core.api.Membership;
import electsim.core.api.NodeSet;
import electsim.core.api.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** The leader's half of Zab's broadcast: it proposes, counts acknowledgements, commits in order. */
final class Broadcast {
  /** A proposal, in a chain from the last commit to the newest. */
  private static final class Entry {
    final Log log;
    final long proposedAtNanos;
    final Membership deciders;
    final NodeSet acks = new NodeSet();
    @Nullable Entry next;

    Entry(Log log, long proposedAtNanos, Membership deciders) {
      this.log = log;
      this.proposedAtNanos = proposedAtNanos;
      this.deciders = deciders;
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
  private final ObjIntConsumer<Configuration> onReconfigured;
  private Entry committed;
  private Entry proposed;
  private boolean allowedToCommit = true;

  /**
   * Starts from the server's whole log, which a new leader counts as committed.
   *
   * @param onReconfigured hears of each configuration that commits, and who leads under it
   */
  Broadcast(Server server, ObjIntConsumer<Configuration> onReconfigured) {
    this.server = server;
    this.onReconfigured = onReconfigured;
    this.committed = new Entry(server.store().log(), 0, server.members());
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

  /** The leader, and the followers that get its proposals. */
  NodeSet inStep() {
    NodeSet ids = NodeSet.of(server.id());
    followers.forEach(link -> ids.add(link.peer()));
    return ids;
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
    Entry entry = new Entry(log, server.context().nowNanos(), server.members());
    proposed.next = entry;
    proposed = entry;
    sendTo(followers, proposal);
    groupCommit.append(log);
  }

  /** Any quorum will do, even one without the leader. */
  private void commit() {
    Log before = committed.log;
    while (allowedToCommit
        && committed.next != null
        && committed.next.deciders.isQuorum(committed.next.acks)) {
      committed = committed.next;
      Configuration configuration = Configuration.endingOf(committed.log);
      if (configuration != null) {
        announceCommitsAfter(before);
        before = committed.log;
        activate(configuration);
      }
    }
    announceCommitsAfter(before);
  }

  private void activate(Configuration configuration) {
    int leader = Reconfig.designate(server.id(), configuration.members(), committed.acks);
    onReconfigured.accept(configuration, leader);
    sendTo(followers, new Activate(configuration, leader));
    sendTo(observers, new Activate(configuration, leader));
  }

  /** A leader that is no longer a voter leaves what is still open to its successor. */
  void stopCommitting() {
    allowedToCommit = false;
  }

  private void announceCommitsAfter(Log before) {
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
