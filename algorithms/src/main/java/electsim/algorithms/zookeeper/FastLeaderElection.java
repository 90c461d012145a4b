package electsim.algorithms.zookeeper;

import electsim.algorithms.zookeeper.Notification.State;
import electsim.core.api.Context;
import electsim.core.api.Message;
import electsim.core.api.NodeSet;
import electsim.core.api.Timer;
import electsim.core.model.Member;
import electsim.core.model.Time;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * ZooKeeper's election. Servers spread the best vote that they have seen. Each one decides alone,
 * once a quorum shares its vote and it has then heard nothing for {@link #FINAL_WAIT_NANOS}.
 */
final class FastLeaderElection implements Elector {
  /** {@code finalizeWait}, which no setting changes. */
  private static final long FINAL_WAIT_NANOS = Time.millis(200);

  /**
   * A voter answers all that comes from a non-voter, which may answer in turn, without end. Real
   * servers do so at the speed of the network, which would swamp a trial.
   */
  private static final long OBSERVER_ANSWER_NANOS = Time.millis(100);

  private record Early(int from, Notification notification) {}

  private final Server server;
  private final Context context;
  private final ElectionConfig config;
  private final ElectionTransport transport;
  private final Notifier notifier;
  private final Tally thisRound;
  private final Tally outOfElection;
  private final Timer start;
  private final Timer resend;
  private final Timer finalWait;
  private final Timer observerAnswer;

  /** What arrives after the state has turned to looking, but before the first vote. */
  private final Queue<Early> early = new ArrayDeque<>(0);

  private State state = State.LOOKING;

  /** The running vote. Its round is the {@code logicalclock}, which a restart resets. */
  private Notification proposal = new Notification(Vote.NONE, 0, State.LOOKING);

  /** The outcome of the last election, which stands until the next one ends. */
  private Notification settled = proposal;

  private long resendNanos;

  /** Those whose answer waits for {@link #OBSERVER_ANSWER_NANOS}. */
  private final NodeSet putOff = new NodeSet();

  /** Whether the members changed during this election. Its loop finds out when its wait ends. */
  private boolean stopped;

  FastLeaderElection(Server server, ElectionConfig config) {
    this.server = server;
    this.context = server.context();
    this.config = config;
    this.transport = new ElectionTransport(server, config.cnxTimeoutNanos(), this);
    this.notifier = new Notifier(server, transport);
    this.thisRound = new Tally(server.cluster());
    this.outOfElection = new Tally(server.cluster());
    this.start = context.timer("election start", this::onStart);
    this.resend = context.timer("notification timeout", this::onSilence);
    this.finalWait = context.timer("final wait", this::onFinalSilence);
    this.observerAnswer = context.timer("observer's answer", this::answerPutOff);
  }

  @Override
  public void boot() {
    settled = new Notification(ownVote(), 0, State.LOOKING);
    transport.listen();
    start.start(server.draw(server.config().overheads().electionStart()));
  }

  /** Takes the state that an election with this outcome left behind, but for its connections. */
  ElectionTransport resume(Notification outcome) {
    proposal = outcome;
    settleOn(outcome);
    transport.listen();
    return transport;
  }

  @Override
  public void look(int lostLeader) {
    notifier.onLeaderLost(lostLeader);
    state = State.LOOKING;
    long sleepNanos = server.isObserver() ? context.random().below(config.observerDelayNanos()) : 0;
    Config zab = server.config();
    long loadingNanos = zab.version().reloadsTree() ? zab.snapshotNanos() : 0;
    start.start(sleepNanos + loadingNanos + server.draw(zab.overheads().electionStart()));
  }

  @Override
  public void appoint(int leader) {
    boolean same = leader == settled.vote().leader();
    decide(same ? settled : new Notification(new Vote(leader, -1, -1), 0, state));
  }

  /** {@code restartLeaderElection}. The outcome of the last election stands. */
  @Override
  public void onMembersChanged() {
    if (state == State.LOOKING && !start.isRunning()) {
      stopped = true;
    } else {
      restart();
    }
  }

  private void restart() {
    stopped = false;
    transport.restart();
    early.clear();
    proposal = new Notification(Vote.NONE, 0, State.LOOKING);
    if (state == State.LOOKING) {
      settled = new Notification(ownVote(), 0, State.LOOKING);
      start.start(server.draw(server.config().overheads().electionStart()));
    }
  }

  @Override
  public void onSynchronized(long epoch) {
    Vote vote = settled.vote();
    settled = new Notification(new Vote(vote.leader(), epoch, vote.zxid()), settled.round(), state);
  }

  private void onStart() {
    resendNanos = config.minWaitNanos();
    outOfElection.clear();
    enterRound(proposal.round() + 1, ownVote());
    resend.start(resendNanos + notifier.retryDelayNanos());
    while (!early.isEmpty()) {
      Early next = early.remove();
      consider(next.from, next.notification);
    }
  }

  /** {@code WorkerReceiver}, which answers whatever the server is doing. */
  @Override
  public void onMessage(int from, Message message) {
    Notification notification = (Notification) message;
    if (stopped || (state == State.LOOKING && server.activate(notification.configuration()))) {
      return;
    }
    if (!server.members().isVoter(from)) {
      answer(from, notification);
    } else if (state == State.LOOKING) {
      if (notification.isLooking() && notification.round() < proposal.round()) {
        answer(from, notification);
      }
      if (start.isRunning()) {
        early.add(new Early(from, notification));
      } else {
        consider(from, notification);
      }
    } else if (notification.isLooking()) {
      context.note("throws the vote away: it is not looking");
      answer(from, notification);
    }
  }

  private void answer(int to, Notification question) {
    if (question.configuration().members().isVoter(server.id())) {
      notifier.send(to, answerFor(to));
      return;
    }
    putOff.add(to);
    if (!observerAnswer.isRunning()) {
      observerAnswer.start(OBSERVER_ANSWER_NANOS);
    }
  }

  private void answerPutOff() {
    for (int id : server.cluster().ids()) {
      if (putOff.contains(id)) {
        notifier.send(id, answerFor(id));
      }
    }
    putOff.clear();
  }

  private Notification answerFor(int asker) {
    if (!server.members().isVoter(asker)) {
      return new Notification(settled.vote(), proposal.round(), state);
    }
    return state == State.LOOKING ? proposal : settled;
  }

  /** One turn of the loop in {@code lookForLeader}. */
  private void consider(int from, Notification notification) {
    notifier.onHeardFrom(from, proposal);
    if (finalWait.isRunning()) {
      if (!beats(notification.vote(), proposal.vote())) {
        finalWait.start(FINAL_WAIT_NANOS);
        return;
      }
      finalWait.cancel();
    }
    resend.start(resendNanos + notifier.retryDelayNanos());
    if (!server.members().isVoter(notification.vote().leader())
        || notification.state() == State.OBSERVING) {
      context.note("skips a vote that is not from a voter for a voter");
    } else if (notification.isLooking()) {
      onLookingVote(from, notification);
    } else {
      onSettledVote(from, notification);
    }
  }

  /** An equal or worse vote gets no answer, so a lost one returns only with a later broadcast. */
  private void onLookingVote(int from, Notification notification) {
    Vote vote = notification.vote();
    if (notification.round() < proposal.round()) {
      context.note("skips a vote from an older round");
      return;
    }
    if (notification.round() > proposal.round()) {
      Vote own = ownVote();
      enterRound(notification.round(), beats(vote, own) ? vote : own);
    } else if (beats(vote, proposal.vote())) {
      proposal = notification;
      notifier.broadcast(proposal);
    }
    thisRound.put(from, notification);
    if (thisRound.hasQuorumFor(proposal, server.members())) {
      resend.cancel();
      finalWait.start(FINAL_WAIT_NANOS);
    }
  }

  /** Joins a leader that a quorum has already chosen, with no final wait. */
  private void onSettledVote(int from, Notification notification) {
    if (notification.round() == proposal.round()) {
      thisRound.put(from, notification);
      boolean late = server.config().version().confirmsLeaderLate();
      if (thisRound.hasQuorumFor(notification, server.members())
          && leads(late ? outOfElection : thisRound, notification)) {
        decide(notification);
        return;
      }
    }
    outOfElection.put(from, notification);
    if (outOfElection.hasQuorumFor(notification, server.members())
        && leads(outOfElection, notification)) {
      proposal = new Notification(proposal.vote(), notification.round(), State.LOOKING);
      decide(notification);
    }
  }

  /**
   * The leader must say so itself, or followers that are slow to notice would re-elect the dead.
   */
  private boolean leads(Tally tally, Notification notification) {
    int leader = notification.vote().leader();
    return leader == server.id()
        ? notification.round() == proposal.round()
        : tally.saysItLeads(leader);
  }

  private void onFinalSilence() {
    if (stopped) {
      restart();
    } else {
      decide(proposal);
    }
  }

  private void onSilence() {
    if (stopped) {
      restart();
      return;
    }
    notifier.stopPruning();
    if (transport.hasDelivered()) {
      notifier.broadcast(proposal);
    } else {
      transport.dialAll();
    }
    resendNanos = Math.min(2 * resendNanos, config.maxWaitNanos());
    resend.start(resendNanos + notifier.retryDelayNanos());
  }

  private void enterRound(long round, Vote vote) {
    if (server.isVoter()) {
      context.report().stand(round);
    }
    thisRound.clear();
    proposal = new Notification(vote, round, State.LOOKING);
    notifier.broadcast(proposal);
  }

  private void decide(Notification outcome) {
    resend.cancel();
    early.clear();
    settleOn(outcome);
    if (state == State.LEADING) {
      server.lead();
    } else {
      server.follow(outcome.vote().leader());
    }
  }

  private void settleOn(Notification outcome) {
    if (outcome.vote().leader() == server.id()) {
      state = State.LEADING;
    } else {
      state = server.isObserver() ? State.OBSERVING : State.FOLLOWING;
    }
    settled = new Notification(outcome.vote(), outcome.round(), state);
  }

  /** A follower that is not a voter yet has a history to set against others, but names nobody. */
  private Vote ownVote() {
    if (server.isObserver()) {
      return Vote.NONE;
    }
    return server.store().voteFor(server.isVoter() ? server.id() : Member.NOBODY);
  }

  private boolean beats(Vote vote, Vote other) {
    return vote.beats(other) && server.ensemble().hasWeight(vote.leader());
  }

  @Override
  public String describe() {
    if (start.isRunning()) {
      return "LOOKING, about to vote";
    }
    String stage = finalWait.isRunning() ? ", in the final wait" : "";
    return "LOOKING, round " + proposal.round() + ", votes for " + proposal.vote() + stage;
  }
}
