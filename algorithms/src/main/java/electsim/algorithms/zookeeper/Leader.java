package electsim.algorithms.zookeeper;

import electsim.algorithms.zookeeper.Packet.AckEpoch;
import electsim.algorithms.zookeeper.session.Zxid;
import electsim.core.api.Connection;
import electsim.core.api.Context;
import electsim.core.api.Membership;
import electsim.core.api.Message;
import electsim.core.api.NodeSet;
import electsim.core.api.Request;
import electsim.core.api.Timer;
import java.util.ArrayList;
import java.util.List;

/**
 * The way from winning to serving. It waits for three quorums in turn, each within {@code
 * initLimit}: of learners, to choose an epoch; of promises to that epoch; and of followers that
 * hold its history. If its last leader was changing the members, only the third must be a quorum of
 * the new configuration too, and that change is then complete.
 */
final class Leader implements Role, Connection.Handler {
  /** The steps, in order. */
  enum Phase {
    OPENING("opening its port"),
    LOADING("writing a snapshot"),
    GATHERING("waiting for a quorum to connect"),
    CHOOSING("storing the new epoch"),
    AGREEING("agreeing on the epoch"),
    SYNCHRONIZING("synchronising a quorum"),
    STARTING("starting its pipeline"),
    SERVING("serving"),
    CLOSED("closed");

    final String words;

    Phase(String words) {
      this.words = words;
    }
  }

  private final Server server;
  private final Context context;
  private final Store store;
  private final Broadcast broadcast;
  private final List<LearnerHandler> handlers = new ArrayList<>();
  private final Pinger pinger;
  private final Reconfig reconfig;
  private final Timer initLimit;
  private final NodeSet connected = new NodeSet();
  private final NodeSet promised = new NodeSet();
  private final NodeSet synced = new NodeSet();

  private Phase phase = Phase.OPENING;
  private long epoch;

  /** Whether it has been removed, and only waits for its followers to leave. */
  private boolean retired;

  Leader(Server server) {
    this.server = server;
    this.context = server.context();
    this.store = server.store();
    this.broadcast = new Broadcast(server, this::activate);
    this.reconfig = new Reconfig(server, this);
    this.pinger = new Pinger(server, handlers);
    this.initLimit =
        context.timer("initLimit", () -> server.leaveRole("initLimit ran out before a quorum"));
  }

  void start() {
    after(server.draw(server.config().overheads().portOpening()), "port open", this::openPort);
  }

  /** Serves at once, in an epoch that it has long led. */
  void resume(long ledEpoch) {
    epoch = ledEpoch;
    context.listen(Link.PORT, this);
    context.report().win(server.elector().term());
    serve();
  }

  /** Callers are accepted from now on, but wait for the snapshot to be written. */
  private void openPort() {
    enter(Phase.LOADING);
    context.listen(Link.PORT, this);
    server.elector().onPortOpen();
    Config config = server.config();
    long writingNanos = config.version().winnerWritesSnapshot() ? config.snapshotNanos() : 0;
    after(writingNanos, "snapshot written", this::gather);
  }

  /**
   * An epoch of at least the term is above those of earlier winners, even one that told nobody.
   * Without terms, such a winner may be left unable to join.
   */
  private void gather() {
    epoch = server.elector().term();
    awaitQuorum(Phase.GATHERING);
    onLearnerInfo(server.id(), store.acceptedEpoch());
  }

  /** The new epoch is above every one that a quorum has accepted. */
  void onLearnerInfo(int id, long acceptedEpoch) {
    if (hasReached(Phase.CHOOSING)) {
      return;
    }
    epoch = Math.max(epoch, acceptedEpoch + 1);
    if (completes(connected, id, server.view().active().members())) {
      enter(Phase.CHOOSING);
      store.acceptEpoch(epoch, unlessClosed(this::agree));
    }
  }

  private void agree() {
    View view = server.view();
    if (view.lastSeen().version() == 0 && server.ensemble().hasReconfig()) {
      // A number sets this list of servers above whatever a later joiner is given.
      server.see(new Configuration(Zxid.of(epoch, 0), view.members()));
    }
    awaitQuorum(Phase.AGREEING);
    onPromise(server.id());
  }

  /** Tells whether the learner may stay: one that is ahead may hold commits that this one lacks. */
  boolean onAckEpoch(int id, AckEpoch ack) {
    if (phase != Phase.AGREEING || !ack.promised()) {
      return true;
    }
    Vote theirs = new Vote(id, ack.currentEpoch(), Zxid.of(ack.log()));
    if (theirs.isAheadOf(store.voteFor(server.id()))) {
      return false;
    }
    onPromise(id);
    return true;
  }

  private void onPromise(int id) {
    if (completes(promised, id, server.view().active().members())) {
      store.joinEpoch(epoch, () -> onSynchronized(server.id()));
      awaitQuorum(Phase.SYNCHRONIZING);
    }
  }

  void onSynchronized(int id) {
    if (phase == Phase.SYNCHRONIZING && completes(synced, id, server.members())) {
      enter(Phase.STARTING);
      long startingNanos = server.draw(server.config().overheads().pipelineStart());
      after(startingNanos, "pipeline started", this::onPipelineStarted);
    }
  }

  private void onPipelineStarted() {
    Configuration latest = server.view().lastSeen();
    activate(latest, Reconfig.designate(server.id(), latest.members(), synced));
    server.elector().onSynchronized(epoch);
    serve();
    pinger.start(server.config().pingNanos(), false);
  }

  private void serve() {
    server.apply(broadcast.committed());
    server.sessions().lead();
    if (!retired) {
      // Nobody serves before the leader does, so only now may all be said to agree.
      context.report().follow(server.id(), server.elector().term());
      context.report().ready();
    }
    enter(Phase.SERVING);
  }

  private void activate(Configuration committed, int leader) {
    server.activate(committed);
    if (leader != server.id()) {
      context.note("is no longer a voter, and leaves the lead to " + leader);
      retired = true;
      broadcast.stopCommitting();
      context.report().unfollow();
      server.appoint(leader);
    }
    reconfig.onCommitted();
  }

  /** Counts a server, and tells whether there is a quorum that includes this leader. */
  private boolean completes(NodeSet counted, int id, Membership members) {
    counted.add(id);
    return counted.contains(server.id()) && members.isQuorum(counted);
  }

  private void awaitQuorum(Phase next) {
    enter(next);
    initLimit.start(server.config().initLimitNanos());
  }

  private void enter(Phase next) {
    phase = next;
    initLimit.cancel();
    for (LearnerHandler handler : handlers) {
      handler.advance();
    }
  }

  private void after(long delayNanos, String name, Runnable step) {
    context.after(delayNanos, name, unlessClosed(step));
  }

  private Runnable unlessClosed(Runnable step) {
    return () -> {
      if (phase != Phase.CLOSED) {
        step.run();
      }
    };
  }

  boolean hasReached(Phase wanted) {
    return phase.compareTo(wanted) >= 0;
  }

  long epoch() {
    return epoch;
  }

  Broadcast broadcast() {
    return broadcast;
  }

  Reconfig reconfig() {
    return reconfig;
  }

  Pinger pinger() {
    return pinger;
  }

  /** Uneven logs have put entries in its log. They stay uneven for one period of its pings. */
  void onLogExtended() {
    after(server.config().pingNanos(), "backlog", broadcast::proposeBacklog);
  }

  void remove(LearnerHandler handler) {
    handlers.remove(handler);
  }

  @Override
  public void onOpen(Connection connection) {
    accept(connection);
  }

  LearnerHandler accept(Connection connection) {
    LearnerHandler handler = new LearnerHandler(server, this, connection);
    handlers.add(handler);
    return handler;
  }

  @Override
  public void onMessage(Connection connection, Message message) {
    throw new IllegalStateException("every accepted connection has a handler of its own");
  }

  @Override
  public void onClose(Connection connection, Connection.End end) {}

  @Override
  public int leader() {
    return server.id();
  }

  @Override
  public boolean isServing() {
    return phase == Phase.SERVING;
  }

  @Override
  public void submit(Request write) {
    broadcast.propose(epoch, write);
  }

  @Override
  public void close() {
    phase = Phase.CLOSED;
    initLimit.cancel();
    pinger.stop();
    broadcast.close();
    context.stopListening(Link.PORT);
    for (LearnerHandler handler : handlers) {
      handler.close();
    }
  }

  @Override
  public String describe() {
    return "LEADING, "
        + (hasReached(Phase.CHOOSING) ? "epoch " + epoch + ", " : "")
        + (retired ? "removed" : phase.words);
  }
}
