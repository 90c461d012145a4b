package electsim.algorithms.bully;

import static electsim.core.api.Reporter.NO_TERM;
import static electsim.core.model.Member.NOBODY;

import electsim.algorithms.bully.Messages.Answer;
import electsim.algorithms.bully.Messages.Coordinator;
import electsim.algorithms.bully.Messages.Election;
import electsim.algorithms.bully.Messages.Heartbeat;
import electsim.algorithms.bully.PrimaryBackup.Replicate;
import electsim.core.api.Context;
import electsim.core.api.Log;
import electsim.core.api.Membership;
import electsim.core.api.Message;
import electsim.core.api.Node;
import electsim.core.api.Request;
import electsim.core.api.Timer;

/** One process. It is idle unless it awaits an answer or an announcement. */
final class BullyNode implements Node {
  private final Context context;
  private final Membership members;
  private final Timeouts timeouts;
  private final int id;
  private final PrimaryBackup writes;
  private final Timer heartbeat;
  private final Timer failure;
  private final Timer awaitingAnswer;
  private final Timer awaitingCoordinator;
  private long nextAnnouncementNanos = Long.MIN_VALUE;
  private int coordinator = NOBODY;
  private long round;

  BullyNode(Context context, Membership members, Timeouts timeouts) {
    this.context = context;
    this.members = members;
    this.timeouts = timeouts;
    this.id = context.id();
    this.writes = new PrimaryBackup(context, context.disk(Log.EMPTY), this::sendToLower);
    this.heartbeat = context.timer("heartbeat", this::beat);
    this.failure = context.timer("failureTimeout", this::start);
    this.awaitingAnswer = context.timer("answerTimeout", this::win);
    this.awaitingCoordinator = context.timer("coordinatorTimeout", this::start);
  }

  /** Takes its place under a coordinator of long standing. */
  void settle(int leader, long oneWayNanos) {
    if (leader == id) {
      takeOffice();
      beat();
    } else {
      follow(leader);
      // The first heartbeat is still to cross the network; in a settled cluster some are under way.
      failure.start(timeouts.failureNanos() + oneWayNanos);
    }
  }

  /** Starts an election. A coordinator stays in office meanwhile, and an observer only waits. */
  void start() {
    failure.cancel();
    if (!members.isVoter(id)) {
      setCoordinator(NOBODY);
      context.report().suspect();
      return;
    }
    if (coordinator != id) {
      setCoordinator(NOBODY);
      context.report().stand(++round);
    }
    int[] ranks = members.voters();
    if (id == ranks[ranks.length - 1]) {
      winAsHighest();
      return;
    }
    for (int rank : ranks) {
      if (rank > id) {
        context.send(rank, Messages.ELECTION);
      }
    }
    awaitingAnswer.start(timeouts.answerNanos());
  }

  /**
   * The highest rank has nobody to ask. Each announcement makes the others idle, so that ELECTIONs
   * still under way start them again; a gap between announcements lets those drain.
   */
  private void winAsHighest() {
    long nowNanos = context.nowNanos();
    if (nowNanos >= nextAnnouncementNanos) {
      win();
    } else {
      awaitingAnswer.start(nextAnnouncementNanos - nowNanos);
    }
  }

  @Override
  public void onMessage(int from, Message message) {
    if (message instanceof Heartbeat) {
      onHeartbeat(from);
    } else if (message instanceof Election) {
      onElection(from);
    } else if (message instanceof Answer) {
      onAnswer();
    } else if (message instanceof Coordinator) {
      follow(from);
    } else if (message instanceof Replicate replicate) {
      writes.onReplicate(from, replicate);
    }
  }

  /**
   * Heartbeats only show that a node's own coordinator lives, so two coordinators never notice each
   * other. An observer cannot call an election, and takes the first that it hears if it has none.
   */
  private void onHeartbeat(int from) {
    if (from == coordinator) {
      failure.start(timeouts.failureNanos());
    } else if (coordinator == NOBODY && !members.isVoter(id)) {
      follow(from);
    }
  }

  private void onElection(int from) {
    context.send(from, Messages.ANSWER);
    if (!awaitingAnswer.isRunning() && !awaitingCoordinator.isRunning()) {
      start();
    }
  }

  private void onAnswer() {
    if (awaitingAnswer.isRunning()) {
      awaitingAnswer.cancel();
      awaitingCoordinator.start(timeouts.coordinatorNanos());
    }
  }

  private void win() {
    nextAnnouncementNanos = context.nowNanos() + timeouts.announcementGapNanos();
    sendToLower(Messages.COORDINATOR);
    if (coordinator != id) {
      takeOffice();
      heartbeat.start(timeouts.heartbeatNanos());
    }
  }

  private void takeOffice() {
    round = 0;
    context.report().win(NO_TERM);
    context.report().ready();
    setCoordinator(id);
  }

  private void follow(int leader) {
    round = 0;
    heartbeat.cancel();
    awaitingAnswer.cancel();
    awaitingCoordinator.cancel();
    failure.start(timeouts.failureNanos());
    context.report().follow(leader, NO_TERM);
    setCoordinator(leader);
  }

  private void setCoordinator(int node) {
    coordinator = node;
    writes.setPrimary(node);
  }

  private void beat() {
    sendToLower(Messages.HEARTBEAT);
    heartbeat.start(timeouts.heartbeatNanos());
  }

  /** Observers rank below every voter. */
  private void sendToLower(Message message) {
    for (int node : members.members()) {
      if (node < id || !members.isVoter(node)) {
        context.send(node, message);
      }
    }
  }

  @Override
  public void onRequest(Request request) {
    writes.onRequest(request);
  }

  @Override
  public Log log() {
    return writes.log();
  }

  @Override
  public void extendLog(int entries) {
    writes.extendLog(entries);
  }

  @Override
  public String describe() {
    String role =
        coordinator == id
            ? "coordinator"
            : coordinator == NOBODY ? "no coordinator" : "follower of " + coordinator;
    if (awaitingAnswer.isRunning()) {
      return role + ", awaiting an answer";
    }
    return awaitingCoordinator.isRunning() ? role + ", awaiting the announcement" : role;
  }
}
