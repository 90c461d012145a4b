package electsim.algorithms.raft;

import electsim.core.api.Context;
import electsim.core.api.Membership;
import electsim.core.api.Request;

/**
 * A leader's linearisable reads (section 6.4 of the dissertation). Its messages carry the number of
 * a round, which their answers bring back. A read is safe once a quorum has answered a round that
 * began after it arrived.
 */
public final class Reads {
  /** The leader that takes the reads. */
  public interface Owner {
    /** Whether all that it took over from earlier leaders is committed. */
    boolean hasCommittedInTerm();

    /** Asks every follower for an answer in the present round. */
    void sendHeartbeats();

    /** A read that a client gave to the node {@code origin} is safe to answer. */
    void onConfirmed(int origin, Request read);

    /** Runs a task of the leader's main loop, which may be busy. */
    default void whenFree(Runnable task) {
      task.run();
    }
  }

  private record Read(int origin, Request request, long round) {}

  private Context context;
  private Owner leader;
  private Waiting<Read> waiting = Waiting.none();
  private QuorumMark confirmed;
  private long round = 1;

  public Reads(Context context, Membership membership, Owner leader) {
    this.context = context;
    this.leader = leader;
    this.confirmed = new QuorumMark(membership, 0);
  }

  public long round() {
    return round;
  }

  /** The quorum has changed. Each follower's next answer counts towards the new one. */
  void recount(Membership membership) {
    confirmed = new QuorumMark(membership, confirmed.mark());
    confirm(context.id(), round);
  }

  public void add(int origin, Request request) {
    waiting = waiting.plus(new Read(origin, request, round + 1));
    serve();
  }

  /** A node has answered a round. The first that a quorum answers acknowledges the term itself. */
  public void confirm(int id, long answered) {
    boolean wasReady = confirmed.mark() > 0;
    if (confirmed.raise(id, answered)) {
      if (!wasReady) {
        context.report().ready();
      }
      serve();
    }
  }

  /** Until its own entry is committed, a leader does not know how much of its log is. */
  public void serve() {
    if (!waiting.isEmpty() && leader.hasCommittedInTerm()) {
      leader.whenFree(this::answerAndAskAgain);
    }
  }

  private void answerAndAskAgain() {
    while (!waiting.isEmpty() && waiting.first().round() <= confirmed.mark()) {
      Read read = waiting.take();
      leader.onConfirmed(read.origin(), read.request());
    }
    if (!waiting.isEmpty() && confirmed.mark() == round) {
      round++;
      leader.sendHeartbeats();
      confirm(context.id(), round);
    }
  }

  /** Turns away this node's own clients. Those of other nodes time out. */
  public void refuseAll() {
    while (!waiting.isEmpty()) {
      Read read = waiting.take();
      if (read.origin() == context.id()) {
        context.clients().refuse(read.request());
      }
    }
  }
}
