package electsim.algorithms.zookeeper;

import electsim.algorithms.zookeeper.Packet.Ack;
import electsim.algorithms.zookeeper.Packet.AckEpoch;
import electsim.algorithms.zookeeper.Packet.AckNewLeader;
import electsim.algorithms.zookeeper.Packet.Activate;
import electsim.algorithms.zookeeper.Packet.Commit;
import electsim.algorithms.zookeeper.Packet.Forward;
import electsim.algorithms.zookeeper.Packet.Inform;
import electsim.algorithms.zookeeper.Packet.LeaderInfo;
import electsim.algorithms.zookeeper.Packet.LearnerInfo;
import electsim.algorithms.zookeeper.Packet.NewLeader;
import electsim.algorithms.zookeeper.Packet.Ping;
import electsim.algorithms.zookeeper.Packet.PingReply;
import electsim.algorithms.zookeeper.Packet.Proposal;
import electsim.algorithms.zookeeper.Packet.Revalidate;
import electsim.algorithms.zookeeper.Packet.Revalidated;
import electsim.algorithms.zookeeper.Packet.Snap;
import electsim.algorithms.zookeeper.Packet.SnapWindow;
import electsim.algorithms.zookeeper.Packet.Trunc;
import electsim.algorithms.zookeeper.Packet.UpToDate;
import electsim.algorithms.zookeeper.session.Zxid;
import electsim.core.api.Connection;
import electsim.core.api.Context;
import electsim.core.api.Log;
import electsim.core.api.Message;
import electsim.core.api.Request;
import org.jspecify.annotations.Nullable;

/** A follower or an observer: it joins the leader's epoch, takes its history, and keeps up. */
final class Learner implements Role, Link.Listener {
  private enum Stage {
    DIALLING("dialling"),
    AGREEING("agreeing on an epoch"),
    RECEIVING("catching up"),
    SAVING("saving the leader's history"),
    SYNCHRONIZED("synchronised"),
    SERVING("serving"),
    CLOSED("closed");

    final String words;

    Stage(String words) {
      this.words = words;
    }
  }

  private final Server server;
  private final Context context;
  private final Store store;
  private final int leader;
  private final boolean observer;
  private final GroupCommit groupCommit;

  private Stage stage = Stage.DIALLING;
  private @Nullable LeaderConnector connector;
  private @Nullable Link link;
  private long term;
  private long epoch;
  private boolean needsSnapshot;
  private long caughtUpLength;
  private Log proposed = Log.EMPTY;
  private Log committed = Log.EMPTY;

  Learner(Server server, int leader) {
    this.server = server;
    this.context = server.context();
    this.store = server.store();
    this.leader = leader;
    this.observer = server.isObserver();
    this.groupCommit = new GroupCommit(server, this::onDurable);
    this.needsSnapshot = server.config().version().reloadsTree();
  }

  void start() {
    connector = new LeaderConnector(server, leader, this::onConnected);
    connector.start();
  }

  /** Serves at once, in an epoch that it joined long ago. */
  void resume(Connection connection, long joinedEpoch) {
    link = new Link(server, connection, this);
    link.tolerate(server.config().syncLimitNanos());
    term = server.elector().term();
    epoch = joinedEpoch;
    committed = store.log();
    reportFollowing();
    serve();
  }

  private void onConnected(Connection connection) {
    stage = Stage.AGREEING;
    link = new Link(server, connection, this);
    send(new LearnerInfo(store.acceptedEpoch(), observer, server.view().active()));
  }

  @Override
  public void onPacket(Message packet) {
    if (packet instanceof Proposal proposal) {
      log(proposal.log());
    } else if (packet instanceof Commit commit) {
      commit(commit.log());
    } else if (packet instanceof Inform inform) {
      log(inform.log());
      commit(inform.log());
    } else if (packet instanceof Ping) {
      onPing();
    } else if (packet instanceof LeaderInfo info) {
      onLeaderInfo(info);
    } else if (packet instanceof Trunc) {
      needsSnapshot = true;
    } else if (packet instanceof Snap snap) {
      onSnap(snap);
    } else if (packet instanceof NewLeader newLeader) {
      onNewLeader(newLeader);
    } else if (packet instanceof UpToDate upToDate) {
      onUpToDate(upToDate);
    } else if (packet instanceof Activate activate) {
      onActivate(activate);
    } else if (packet instanceof Revalidated answer) {
      server.sessions().onRevalidated(answer.session(), answer.timeoutNanos());
    }
  }

  private void onLeaderInfo(LeaderInfo info) {
    epoch = info.epoch();
    if (epoch < store.acceptedEpoch()) {
      server.leaveRole("the leader's epoch is below the one that it has accepted");
      return;
    }
    stage = Stage.RECEIVING;
    boolean promised = epoch > store.acceptedEpoch();
    AckEpoch ack = new AckEpoch(promised, store.currentEpoch(), store.log());
    if (promised) {
      store.acceptEpoch(epoch, () -> send(ack));
    } else {
      send(ack);
    }
  }

  private void onSnap(Snap snap) {
    needsSnapshot = true;
    if (snap.bytesLeft() > 0) {
      send(new SnapWindow());
    }
  }

  private void onNewLeader(NewLeader newLeader) {
    if (!staysUnder(newLeader.view().active())) {
      return;
    }
    server.see(newLeader.view().lastSeen());
    stage = Stage.SAVING;
    term = newLeader.term();
    proposed = newLeader.proposed();
    committed = newLeader.committed();
    caughtUpLength = committed.length();
    long workNanos =
        server.draw(server.config().overheads().learnerSync())
            + (needsSnapshot ? server.config().snapshotNanos() : 0);
    context.after(workNanos, "history written", this::saveHistory);
  }

  /** The history is durable before the epoch file says so, or a crash could lose commits. */
  private void saveHistory() {
    if (stage != Stage.SAVING) {
      return;
    }
    boolean changed = needsSnapshot || Zxid.of(proposed) != Zxid.of(store.log());
    store.writeLog(proposed);
    if (changed) {
      store.sync(this::saveEpoch);
    } else {
      saveEpoch();
    }
  }

  private void saveEpoch() {
    if (stage == Stage.SAVING) {
      store.joinEpoch(epoch, this::onSaved);
    }
  }

  private void onSaved() {
    if (stage != Stage.SAVING) {
      return;
    }
    if (link == null || !link.isOpen()) {
      server.leaveRole("lost the leader while saving its history");
      return;
    }
    stage = Stage.SYNCHRONIZED;
    link.tolerate(server.config().syncLimitNanos());
    send(new AckNewLeader());
    if (!observer) {
      reportFollowing();
    }
    if (proposed.length() > caughtUpLength) {
      log(proposed);
    }
  }

  private void onUpToDate(UpToDate upToDate) {
    if (!staysUnder(upToDate.active())) {
      return;
    }
    if (observer) {
      reportFollowing();
    }
    server.elector().onSynchronized(epoch);
    serve();
  }

  /** Takes the leader's configuration, and looks again if that gives either of them a new part. */
  private boolean staysUnder(Configuration active) {
    if (server.activate(active)
        && (observer != server.isObserver() || !active.members().isVoter(leader))) {
      server.leaveRole("the leader's configuration changes a role");
    }
    return stage != Stage.CLOSED;
  }

  /** A new leader, or a new part for this server, takes a new connection but no election. */
  private void onActivate(Activate activate) {
    if (server.activate(activate.configuration())
        && (observer != server.isObserver() || activate.leader() != leader)) {
      server.appoint(activate.leader());
      server.leaveRole("the new configuration changes a role");
    }
  }

  private void reportFollowing() {
    context.report().follow(leader, term);
  }

  private void serve() {
    stage = Stage.SERVING;
    server.apply(committed);
  }

  private void log(Log log) {
    Configuration configuration = Configuration.endingOf(log);
    if (configuration != null) {
      server.see(configuration);
    }
    proposed = log;
    if (stage != Stage.SAVING) {
      groupCommit.append(log);
    }
  }

  private void onDurable(Log log) {
    if (!observer) {
      send(new Ack(log));
    }
  }

  private void commit(Log log) {
    committed = log;
    if (isServing()) {
      server.apply(log);
    }
  }

  private void onPing() {
    if (isServing()) {
      send(new PingReply(server.sessions().takeActive()));
    }
  }

  /** A learner that is saving does not read its socket, so it finishes before it notices. */
  @Override
  public void onLost(String reason) {
    if (stage != Stage.SAVING) {
      server.leaveRole("gives up on leader " + leader + ": " + reason);
    }
  }

  private void send(Packet packet) {
    if (link != null) {
      link.send(packet);
    }
  }

  @Override
  public int leader() {
    return leader;
  }

  @Override
  public boolean isServing() {
    return stage == Stage.SERVING;
  }

  @Override
  public void submit(Request write) {
    send(new Forward(write));
  }

  void revalidate(long session) {
    send(new Revalidate(session));
  }

  @Override
  public void close() {
    stage = Stage.CLOSED;
    groupCommit.close();
    if (connector != null) {
      connector.cancel();
    }
    if (link != null) {
      link.close();
    }
  }

  @Override
  public String describe() {
    String state = observer ? "OBSERVING " : "FOLLOWING ";
    return state + leader + (epoch == 0 ? "" : ", epoch " + epoch) + ", " + stage.words;
  }
}
