package electsim.algorithms.zen;

import static electsim.core.api.Reporter.NO_TERM;

import electsim.algorithms.elastic.Channel;
import electsim.algorithms.elastic.Members;
import electsim.algorithms.elastic.Peer;
import electsim.algorithms.elastic.StateThread;
import electsim.algorithms.elastic.StateThread.Priority;
import electsim.algorithms.elastic.Transport;
import electsim.algorithms.elastic.Transport.Dialling;
import electsim.algorithms.elastic.Writes;
import electsim.algorithms.elastic.Writes.Forward;
import electsim.algorithms.zen.Messages.Commit;
import electsim.algorithms.zen.Messages.Join;
import electsim.algorithms.zen.Messages.Leave;
import electsim.algorithms.zen.Messages.LeaveReply;
import electsim.algorithms.zen.Messages.ListMetadata;
import electsim.algorithms.zen.Messages.ListMetadataReply;
import electsim.algorithms.zen.Messages.MasterPing;
import electsim.algorithms.zen.Messages.MemberPing;
import electsim.algorithms.zen.Messages.Ping;
import electsim.algorithms.zen.Messages.Publish;
import electsim.algorithms.zen.Messages.Rejoin;
import electsim.algorithms.zen.Messages.ValidateJoin;
import electsim.algorithms.zen.Messages.ValidateJoinReply;
import electsim.core.api.Cluster;
import electsim.core.api.Context;
import electsim.core.api.Log;
import electsim.core.api.Membership;
import electsim.core.api.Message;
import electsim.core.api.Node;
import electsim.core.api.Quorum;
import electsim.core.api.Request;
import electsim.core.model.Time;
import java.util.Objects;
import java.util.function.Supplier;

/** One process: its cluster state, and the parts that share it. */
final class ZenNode implements Node {
  private static final int SUCCESSORS_TOLD = 4;
  private static final long LEAVE_TIMEOUT_NANOS = Time.SECOND;

  final Context context;
  final Cluster cluster;
  final Config config;
  final Peer self;
  final Transport transport;
  final StateThread thread;
  final Pinger pinger;
  final Search search;
  final Master master;
  final Follower follower;
  final Writes writes;
  private final DataDirectory directory;
  private ClusterState state;

  ZenNode(Context context, Cluster cluster, Config config, DataDirectory directory, Peer self) {
    this.context = context;
    this.cluster = cluster;
    this.config = config;
    this.self = self;
    this.directory = directory;
    this.state = ClusterState.alone(self);
    this.transport =
        new Transport(
            context,
            self,
            new Dialling(config.connectTimeoutNanos(), 0, 0),
            this::dispatch,
            this::onDisconnect);
    this.thread = new StateThread(context, "state thread");
    this.pinger = new Pinger(this);
    this.search = new Search(this);
    this.master = new Master(this);
    this.follower = new Follower(this);
    this.writes =
        new Writes(
            context, transport, self, () -> thread.submit(Priority.HIGH, master::publishWrites));
  }

  void boot() {
    context.report().suspect();
    search.start();
  }

  ClusterState state() {
    return state;
  }

  boolean isMaster() {
    return state.isLedBy(self);
  }

  /** Makes a state its own, and hangs up on the members that are gone from it. */
  void apply(ClusterState next) {
    ClusterState previous = state;
    state = next;
    for (Peer member : previous.members()) {
      if (!next.lists(member)) {
        transport.disconnect(member);
      }
    }
    Peer leader = next.master();
    if (leader != null && !previous.isLedBy(leader)) {
      context.report().follow(leader.address(), NO_TERM);
    }
    if (next.members() != previous.members()) {
      reportMembership(next.members());
    }
    writes.onApplied(next.metadata() == null ? null : leader);
  }

  /** Zen has no voters of its own: a quorum is enough of the first nodes and the listed spares. */
  void reportMembership(Members members) {
    Membership membership = cluster.membership();
    for (Peer member : members) {
      if (!membership.contains(member.address())) {
        membership = membership.withVoter(member.address());
      }
    }
    context.report().membership(membership.withQuorum(Quorum.atLeast(config.minimumMasterNodes())));
  }

  void reportCommitted() {
    context.clients().committed(log());
  }

  /** Writes the metadata to disk, which a node does after applying a state and before answering. */
  void store(Runnable then) {
    Log metadata = state.metadata();
    if (metadata == null) {
      then.run();
    } else {
      directory.store(metadata, then);
    }
  }

  /** Gives up its master, or its own office, and searches. */
  void rejoin(String reason) {
    note(() -> "has no master: " + reason);
    master.stopWatching();
    follower.stopWatching();
    state = state.ledBy(null);
    context.report().suspect();
    writes.onApplied(null);
    search.start();
  }

  /** Makes a change that is not published: in its turn in 2.4, and at once from 5.x on. */
  void change(Priority priority, Runnable action) {
    if (config.since5()) {
      action.run();
    } else {
      thread.submit(priority, action);
    }
  }

  void note(Supplier<String> text) {
    if (context.isTraced()) {
      context.note(text.get());
    }
  }

  private void dispatch(Channel from, Message message) {
    if (message instanceof MasterPing ping) {
      master.onMasterPing(from, ping);
    } else if (message instanceof MemberPing ping) {
      master.onMemberPing(from, ping);
    } else if (message instanceof Forward forward) {
      writes.onForward(from, forward);
    } else if (message instanceof Ping ping) {
      pinger.onPing(from, ping);
    } else if (message instanceof Join join) {
      master.onJoin(from, join);
    } else if (message instanceof ValidateJoin validate) {
      from.send(new ValidateJoinReply(validate.call()));
    } else if (message instanceof Publish publish) {
      follower.onPublish(from, publish);
    } else if (message instanceof Commit commit) {
      follower.onCommit(from, commit);
    } else if (message instanceof Leave leave) {
      onLeave(from, leave);
    } else if (message instanceof Rejoin rejoin) {
      change(Priority.IMMEDIATE, () -> onRejoin(rejoin.rival()));
    } else if (message instanceof ListMetadata list) {
      from.send(new ListMetadataReply(list.call(), directory.metadata()));
    }
  }

  /** The order is obeyed unchecked. A node that has applied no master has nothing to give up. */
  private void onRejoin(Peer rival) {
    if (state.master() != null) {
      rejoin("node " + rival.address() + " ordered it to rejoin");
    }
  }

  private void onLeave(Channel from, Leave leave) {
    if (isMaster()) {
      master.remove(leave.leaver(), "it left");
    } else {
      follower.loseMaster(leave.leaver(), "shut down");
    }
    from.send(new LeaveReply(leave.call()));
  }

  private void onDisconnect(Peer peer) {
    master.onDisconnect(peer);
    follower.onDisconnect(peer);
  }

  /** A follower tells its master and awaits the reply. A master tells its likeliest successors. */
  @Override
  public void onShutdown(Runnable exit) {
    master.stopWatching();
    follower.stopWatching();
    Peer leader = state.master();
    if (leader == null || !config.sendsLeave()) {
      exit.run();
    } else if (isMaster()) {
      state.members().eligible().stream()
          .sorted(Peer.LOWEST_ID)
          .limit(SUCCESSORS_TOLD)
          .forEach(successor -> transport.send(successor, new Leave(0, self)));
      exit.run();
    } else {
      transport.call(
          leader, call -> new Leave(call, self), LEAVE_TIMEOUT_NANOS, reply -> exit.run());
    }
  }

  @Override
  public void onMessage(int from, Message message) {
    throw new IllegalStateException("Zen uses only connections of its own, but got " + message);
  }

  /** A read is answered from this node's own state. */
  @Override
  public void onRequest(Request request) {
    if (request.kind() == Request.Kind.WRITE) {
      writes.onRequest(request);
    } else if (state.metadata() == null || (config.blocksReads() && state.master() == null)) {
      context.clients().refuse(request);
    } else {
      context.clients().answer(request);
    }
  }

  @Override
  public Log log() {
    return Objects.requireNonNullElse(state.metadata(), Log.EMPTY);
  }

  @Override
  public String describe() {
    Peer leader = state.master();
    String role = isMaster() ? "master" : leader == null ? "no master" : "follower of " + leader;
    String version = state.version() < 0 ? "" : ", version " + state.version();
    return role + version + search.describe() + ", as " + self;
  }
}
