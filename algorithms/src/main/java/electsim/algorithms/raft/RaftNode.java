package electsim.algorithms.raft;

import electsim.algorithms.raft.RaftMessage.AppendAccepted;
import electsim.algorithms.raft.RaftMessage.AppendEntries;
import electsim.algorithms.raft.RaftMessage.AppendRejected;
import electsim.algorithms.raft.RaftMessage.Forward;
import electsim.algorithms.raft.RaftMessage.Heartbeat;
import electsim.algorithms.raft.RaftMessage.HeartbeatAnswer;
import electsim.algorithms.raft.RaftMessage.ReadIndex;
import electsim.algorithms.raft.RaftMessage.Relayed;
import electsim.algorithms.raft.RaftMessage.TimeoutNow;
import electsim.algorithms.raft.election.Election;
import electsim.core.api.AdminReply;
import electsim.core.api.Cluster;
import electsim.core.api.Context;
import electsim.core.api.Log;
import electsim.core.api.Membership;
import electsim.core.api.Message;
import electsim.core.api.Node;
import electsim.core.api.Request;
import electsim.core.model.AdminRequest;
import org.jspecify.annotations.Nullable;

/** One Raft server. It holds the parts together, and is what a policy sees of them. */
public final class RaftNode implements Node, Election.Owner {
  private int id;
  private Context context;
  private Cluster cluster;
  private RaftRules rules;
  private Storage storage;
  private Timing timing;
  private Transport transport;
  private Election election;
  private Follower follower;
  private Requests requests;
  private Membership membership;
  private long commitIndex;
  private @Nullable Leader leader;

  RaftNode(Context context, Cluster cluster, RaftRules rules, Storage.State founding) {
    this.id = context.id();
    this.context = context;
    this.cluster = cluster;
    this.rules = rules;
    this.storage =
        new Storage(context, rules, context.joining() == null ? founding : Storage.State.BLANK);
    this.membership = founding.latest().membership();
    this.timing = rules.timing().create(this);
    this.transport = rules.transport().create(this);
    this.election =
        new Election(context, rules.election(), timing, this, storage.term(), storage.votedFor());
    this.follower = new Follower(this, storage);
    this.requests = new Requests(this);
  }

  void boot() {
    open();
    timing.boot();
    rules.operations().onBoot(this);
  }

  private void open() {
    updateMembership();
    transport.open();
    context.listen(SnapshotReceiver.PORT, new SnapshotReceiver(this));
  }

  /**
   * Takes this node's place under the leader of the term on its disk.
   *
   * @param graceNanos how long it may be until the first message is answered
   */
  void settle(int leaderId, long graceNanos) {
    open();
    election.settle(leaderId);
    commit(storage.log().length());
    if (leaderId == id) {
      context.report().win(election.term());
      Leader settled = new Leader(this);
      leader = settled;
      settled.settle();
      timing.settleAsLeader(settled, graceNanos);
    } else {
      context.report().follow(leaderId, election.term());
      timing.settleAsFollower(graceNanos);
    }
  }

  @Override
  public void onMessage(int from, Message message) {
    if (message instanceof AppendEntries append) {
      follower.onAppendEntries(from, append);
    } else if (message instanceof AppendAccepted accepted) {
      if (election.observe(accepted.term()) && leader != null) {
        leader.onAccepted(from, accepted);
      }
    } else if (!rules.operations().intercept(this, from, message)
        && !election.onMessage(from, message)) {
      onOtherMessage(from, message);
    }
  }

  private void onOtherMessage(int from, Message message) {
    if (message instanceof Heartbeat heartbeat) {
      follower.onHeartbeat(from, heartbeat);
    } else if (message instanceof HeartbeatAnswer answer) {
      if (election.observe(answer.term()) && leader != null) {
        leader.onHeartbeatAnswer(from, answer);
      }
    } else if (message instanceof AppendRejected rejected) {
      if (election.observe(rejected.term()) && leader != null) {
        leader.onRejected(from, rejected);
      }
    } else if (message instanceof Forward forward) {
      requests.onForward(from, forward.request());
    } else if (message instanceof Relayed relayed) {
      requests.onRelayed(relayed);
    } else if (message instanceof ReadIndex readIndex) {
      requests.onReadIndex(readIndex);
    } else if (message instanceof TimeoutNow timeoutNow) {
      if (election.observe(timeoutNow.term())
          && election.role() == Election.Role.FOLLOWER
          && mayStand()) {
        election.takeOver();
      }
    }
  }

  /** Whether the membership lets this node stand. An observer may not. */
  public boolean mayStand() {
    return rules.operations().mayStand(this);
  }

  /** Stands for election, if it may. */
  public void campaign() {
    if (mayStand()) {
      election.campaign();
    }
  }

  /** Commits and applies the log up to an index, unless it already has. */
  void commit(long index) {
    if (index <= commitIndex) {
      return;
    }
    Configuration before = storage.committedConfiguration();
    commitIndex = index;
    storage.onCommit(index);
    context.clients().applied(storage.log().prefix(index));
    requests.onCommit();
    if (leader != null) {
      leader.onCommit();
    }
    if (!storage.committedConfiguration().equals(before)) {
      updateMembership();
      rules.operations().onChangeCommitted(this, before);
    }
  }

  /** Entries have been added or replaced, and may have changed the membership. */
  void onLogChanged() {
    // Only an unsafe quorum lets a leader cut off entries that this node has committed.
    commitIndex = Math.min(commitIndex, storage.log().length());
    updateMembership();
  }

  private void updateMembership() {
    Membership inForce =
        rules
            .operations()
            .inForce(storage.latestConfiguration(), storage.committedConfiguration())
            .membership();
    if (!inForce.equals(membership)) {
      membership = inForce;
      context.report().membership(inForce);
    }
    if (leader != null) {
      leader.onMembership();
    }
  }

  @Override
  public void onAdminRequest(AdminRequest request, AdminReply reply) {
    if (leader == null) {
      reply.refuse("not leader");
    } else {
      leader.onAdminRequest(request, reply);
    }
  }

  @Override
  public void onRequest(Request request) {
    requests.onRequest(request);
  }

  @Override
  public void onShutdown(Runnable exit) {
    requests.close();
    rules.operations().onShutdown(this, exit);
  }

  @Override
  public void extendLog(int entries) {
    storage.preload(storage.log().appendEmpty(entries));
    if (leader != null) {
      leader.onLogExtended();
    }
  }

  @Override
  public Log log() {
    return storage.log();
  }

  @Override
  public String describe() {
    return election.describe() + ", log " + storage.log().length() + ", committed " + commitIndex;
  }

  @Override
  public Membership membership() {
    return membership;
  }

  @Override
  public long lastLogTerm() {
    return storage.log().lastTerm();
  }

  @Override
  public long lastLogIndex() {
    return storage.log().length();
  }

  @Override
  public void store(long term, int votedFor) {
    storage.promise(term, votedFor);
  }

  @Override
  public void send(int to, Message message) {
    storage.keepPromises();
    transport.send(to, message);
  }

  /** Opens the term with an empty entry, whose commit settles those before it (section 8). */
  @Override
  public void onWin() {
    context.report().win(election.term());
    storage.append(null);
    Leader elected = new Leader(this);
    leader = elected;
    timing.lead(elected);
    elected.takeOffice();
    requests.onLeaderKnown();
  }

  @Override
  public void onFollow(int leaderId) {
    context.report().follow(leaderId, election.term());
    requests.onLeaderKnown();
  }

  @Override
  public void onLeaderLost() {
    context.report().unfollow();
    if (leader != null) {
      leader.retire();
      leader = null;
    }
  }

  public int id() {
    return id;
  }

  public Context context() {
    return context;
  }

  public RaftRules rules() {
    return rules;
  }

  public Election election() {
    return election;
  }

  public Storage storage() {
    return storage;
  }

  /** This node's term of office; null unless it leads. */
  public @Nullable Leader leader() {
    return leader;
  }

  public long commitIndex() {
    return commitIndex;
  }

  Cluster cluster() {
    return cluster;
  }

  Timing timing() {
    return timing;
  }

  Transport transport() {
    return transport;
  }
}
