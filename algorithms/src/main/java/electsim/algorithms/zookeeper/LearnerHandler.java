package electsim.algorithms.zookeeper;

import electsim.algorithms.zookeeper.Leader.Phase;
import electsim.algorithms.zookeeper.Packet.Ack;
import electsim.algorithms.zookeeper.Packet.AckEpoch;
import electsim.algorithms.zookeeper.Packet.AckNewLeader;
import electsim.algorithms.zookeeper.Packet.Diff;
import electsim.algorithms.zookeeper.Packet.Forward;
import electsim.algorithms.zookeeper.Packet.LeaderInfo;
import electsim.algorithms.zookeeper.Packet.LearnerInfo;
import electsim.algorithms.zookeeper.Packet.NewLeader;
import electsim.algorithms.zookeeper.Packet.Ping;
import electsim.algorithms.zookeeper.Packet.PingReply;
import electsim.algorithms.zookeeper.Packet.Revalidate;
import electsim.algorithms.zookeeper.Packet.Revalidated;
import electsim.algorithms.zookeeper.Packet.SnapWindow;
import electsim.algorithms.zookeeper.Packet.Trunc;
import electsim.algorithms.zookeeper.Packet.UpToDate;
import electsim.algorithms.zookeeper.session.Zxid;
import electsim.core.api.Connection;
import electsim.core.api.Log;
import electsim.core.api.Message;
import org.jspecify.annotations.Nullable;

/**
 * The leader's side of one learner. It takes each step once the learner has answered the last and
 * the leader has its quorum for it, so that a latecomer takes the same steps without the waits.
 */
final class LearnerHandler implements Link.Listener {
  /** About what the transaction log adds to each write's data. */
  static final int TXN_HEADER_BYTES = 100;

  private enum Stage {
    ACCEPTED,
    INTRODUCED,
    EPOCH_SENT,
    EPOCH_ACKED,
    SENDING_SNAPSHOT,
    HISTORY_SENT,
    HISTORY_ACKED,
    UP_TO_DATE
  }

  private final Server server;
  private final Leader leader;
  private final Broadcast broadcast;
  private final Link link;

  private Stage stage = Stage.ACCEPTED;
  private boolean observer;
  private boolean blank;
  private Log learnerLog = Log.EMPTY;
  private @Nullable SnapshotSender snapshot;
  private Broadcast.@Nullable Progress progress;
  private long upToDateSinceNanos;

  LearnerHandler(Server server, Leader leader, Connection connection) {
    this.server = server;
    this.leader = leader;
    this.broadcast = leader.broadcast();
    this.link = new Link(server, connection, this);
  }

  /** Takes the learner to be up to date. */
  void resume(boolean asObserver) {
    observer = asObserver;
    startForwarding();
    becomeUpToDate();
  }

  int learner() {
    return link.peer();
  }

  /** Whether it counts in the leader's check of its quorum, as it does while it catches up. */
  boolean isIntroduced() {
    return stage != Stage.ACCEPTED;
  }

  @Override
  public void onPacket(Message packet) {
    if (packet instanceof Ack ack && progress != null) {
      progress.acknowledge(ack.log());
    } else if (packet instanceof Forward forward) {
      leader.submit(forward.write());
    } else if (packet instanceof PingReply reply) {
      for (long session : reply.sessions()) {
        server.sessions().touch(session);
      }
    } else if (packet instanceof Revalidate question) {
      link.send(new Revalidated(question.session(), server.sessions().touch(question.session())));
    } else if (packet instanceof LearnerInfo info) {
      onLearnerInfo(info);
    } else if (packet instanceof AckEpoch ack) {
      onAckEpoch(ack);
    } else if (packet instanceof SnapWindow && snapshot != null) {
      snapshot.onWindow();
    } else if (packet instanceof AckNewLeader) {
      stage = Stage.HISTORY_ACKED;
      leader.onSynchronized(learner());
      advance();
    }
  }

  private void onLearnerInfo(LearnerInfo info) {
    if (info.active().isNewerThan(server.view().active())) {
      drop("it has activated a later configuration");
      return;
    }
    stage = Stage.INTRODUCED;
    observer = info.observer();
    leader.onLearnerInfo(learner(), info.acceptedEpoch());
    advance();
  }

  private void onAckEpoch(AckEpoch ack) {
    blank = ack.currentEpoch() == 0;
    stage = Stage.EPOCH_ACKED;
    learnerLog = ack.log();
    if (leader.onAckEpoch(learner(), ack)) {
      advance();
    } else {
      drop("it is ahead of the leader");
    }
  }

  /** Takes the next step, if both sides are ready for it. */
  void advance() {
    if (stage == Stage.INTRODUCED && leader.hasReached(Phase.AGREEING)) {
      stage = Stage.EPOCH_SENT;
      link.tolerate(server.config().initLimitNanos());
      link.send(new LeaderInfo(leader.epoch()));
    } else if (stage == Stage.EPOCH_ACKED && leader.hasReached(Phase.SYNCHRONIZING)) {
      catchUp();
    } else if (stage == Stage.HISTORY_ACKED && leader.hasReached(Phase.SERVING)) {
      becomeUpToDate();
      link.send(new UpToDate(server.view().active()));
    }
  }

  /** {@code syncFollower}: chooses between DIFF, TRUNC and SNAP. */
  private void catchUp() {
    Log committed = broadcast.committed();
    if (Zxid.of(learnerLog) > Zxid.of(committed)) {
      link.send(new Trunc(committed));
      sendHistoryAfter(committed);
    } else if (committed.startsWith(learnerLog) && isWorthADiff(committed)) {
      link.send(new Diff(committed.length() - learnerLog.length()));
      sendHistoryAfter(learnerLog);
    } else {
      // Too far behind, or it holds a stray write from before an epoch boundary.
      stage = Stage.SENDING_SNAPSHOT;
      snapshot = new SnapshotSender(server, link, () -> sendHistoryAfter(committed));
      snapshot.onWindow();
    }
  }

  private boolean isWorthADiff(Log committed) {
    if (blank && (committed.length() > 0 || leader.isServing())) {
      return false; // No log goes back to a zxid of 0.
    }
    Config config = server.config();
    long writes = committed.length() - learnerLog.length();
    long bytes = committed.sizeBytes() - learnerLog.sizeBytes() + writes * TXN_HEADER_BYTES;
    return writes <= config.commitLogCount()
        || bytes < config.snapshotSizeFactor() * config.dataBytes();
  }

  private void sendHistoryAfter(Log held) {
    Log proposed = observer ? broadcast.committed() : broadcast.proposed();
    stage = Stage.HISTORY_SENT;
    link.tolerate(server.config().initLimitNanos());
    link.send(
        new NewLeader(
            server.elector().term(),
            server.view(),
            broadcast.committed(),
            proposed,
            proposed.sizeBytes() - held.sizeBytes()));
    startForwarding();
  }

  private void startForwarding() {
    if (observer) {
      broadcast.addObserver(link);
    } else {
      progress = broadcast.addFollower(link);
    }
  }

  private void becomeUpToDate() {
    stage = Stage.UP_TO_DATE;
    upToDateSinceNanos = server.context().nowNanos();
    link.tolerate(server.config().syncLimitNanos());
  }

  /** A follower that answers pings but has stopped logging is dropped too. */
  void ping() {
    if (isOverdue()) {
      drop("a proposal went unacknowledged for syncLimit");
    } else if (stage.compareTo(Stage.HISTORY_SENT) >= 0) {
      link.send(new Ping());
    }
  }

  private boolean isOverdue() {
    long dueNanos = server.context().nowNanos() - server.config().syncLimitNanos();
    return stage == Stage.UP_TO_DATE
        && upToDateSinceNanos <= dueNanos
        && progress != null
        && progress.owesAckFrom(dueNanos);
  }

  @Override
  public void onLost(String reason) {
    drop(reason);
  }

  private void drop(String reason) {
    if (server.context().isTraced()) {
      server.context().note("drops learner " + learner() + ": " + reason);
    }
    close();
    broadcast.remove(link);
    leader.remove(this);
  }

  void close() {
    link.close();
    if (snapshot != null) {
      snapshot.cancel();
    }
  }
}
