package electsim.algorithms.kraft;

import static electsim.core.model.Member.NOBODY;

import electsim.algorithms.kraft.Rpc.ApiVersionsResponse;
import electsim.algorithms.kraft.Rpc.ErrorCode;
import electsim.algorithms.kraft.Rpc.Response;
import electsim.algorithms.kraft.Rpc.Status;
import electsim.core.api.AdminReply;
import electsim.core.api.Connection;
import electsim.core.api.Context;
import electsim.core.api.Disk;
import electsim.core.api.Log;
import electsim.core.api.Membership;
import electsim.core.api.Message;
import electsim.core.api.Node;
import electsim.core.api.Request;
import electsim.core.api.StableStart;
import electsim.core.model.AdminRequest;
import electsim.core.model.Rng;
import electsim.core.model.Time;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One controller or broker. It holds the parts together, and makes every change of state. */
final class KRaftNode implements Node {
  /** A stopping node first waits for a timer thread, which looks up this often. */
  private static final long TIMER_THREAD_PERIOD_NANOS = Time.millis(200);

  private static final long SHUTDOWN_TIMEOUT_NANOS = Time.seconds(5);

  final int id;
  final Context context;
  final KRaftProtocol protocol;
  final Config config;
  final RaftThread thread = new RaftThread(this::poll);
  final StateTimer timer;
  final Storage storage;

  private final RequestHandler requests;
  private final @Nullable Channel[] channels;
  private EpochState state;
  private long highWatermark;

  /** Ends the process. It is set once a clean stop has reached the raft thread. */
  private @Nullable Runnable exit;

  @SuppressWarnings("NullAway") // The parts keep the node, and use it only once it is whole.
  KRaftNode(Context context, KRaftProtocol protocol, Disk<Storage.State> disk) {
    this.id = context.id();
    this.context = context;
    this.protocol = protocol;
    this.config = protocol.config(id);
    this.timer = new StateTimer(context, "timeout", config.timerJitter(), thread);
    this.storage = new Storage(disk, thread, context.report());
    this.channels = new Channel[protocol.cluster().size()];
    this.requests = new RequestHandler(this);
    this.state = new Unattached(this);
    context.listen(Channel.PORT, requests);
  }

  /** Resumes the stored state, except that a leader returns as resigned. */
  void boot() {
    if (isOnlyVoter()) {
      seekOffice();
    } else if (storage.leader() == id) {
      becomeResigned(List.of());
    } else if (storage.leader() != NOBODY) {
      becomeFollower(storage.epoch(), storage.leader());
    } else {
      drawTimeout();
      if (storage.votedFor() == id) {
        enter(new Candidate(this, 1));
      }
    }
    thread.wakeUp();
  }

  /** Takes its place under the stored leader, with the connections that elections leave open. */
  void settle(StableStart start) {
    Membership members = storage.voters().membership();
    int leader = start.leader();
    for (int peer :
        id == leader ? members.members() : isVoter() ? members.voters() : new int[] {leader}) {
      // Each direction has a connection of its own, which the port tells apart.
      if (peer != id && members.isVoter(peer)) {
        channel(peer).adopt(start.established(peer, id < peer ? 0 : 1, channel(peer)));
      }
      if (peer != id && isVoter()) {
        start.established(peer, peer < id ? 0 : 1, requests);
      }
    }
    if (id == leader) {
      context.report().win(storage.epoch());
      Leader office = new Leader(this, 0);
      state = office;
      office.settle();
    } else {
      context.report().follow(leader, storage.epoch());
      state = new Follower(this, leader);
      timer.start(config.fetchTimeoutNanos() + protocol.cluster().longestRoundTripNanos());
    }
    thread.wakeUp();
  }

  private void poll() {
    EpochState polled = null;
    while (polled != state && !thread.isBlocked()) {
      polled = state;
      if (exit != null && mayExit()) {
        thread.block(never -> Objects.requireNonNull(exit).run());
      } else {
        polled.poll();
      }
    }
  }

  /** A stopping voter goes on voting until it knows of another leader. */
  private boolean mayExit() {
    return !isVoter() || isOnlyVoter() || (storage.leader() != NOBODY && storage.leader() != id);
  }

  /**
   * Takes a response, or null for a request that failed, and tells whether the peer may be asked
   * again at once.
   */
  boolean onOutcome(int from, @Nullable Rpc outcome) {
    if (!(outcome instanceof Response response)) {
      if (state instanceof Leader leader) {
        leader.voterChanges.onApiVersions(from, (ApiVersionsResponse) outcome);
      }
      return outcome != null;
    }
    Status status = response.status();
    boolean succeeded = status.error() == ErrorCode.NONE && status.epoch() == storage.epoch();
    EpochState asker = state;
    learn(status.epoch(), status.leader());
    if (succeeded) {
      state.onResponse(from, response);
    }
    return succeeded || state != asker;
  }

  /** Adopts a higher epoch, or a leader for its own if it has none. */
  void learn(long epoch, int named) {
    int leader = named == id ? NOBODY : named; // That was this machine before it lost its disk.
    boolean isNewer = epoch > storage.epoch();
    if (leader != NOBODY && (isNewer || (epoch == storage.epoch() && storage.leader() == NOBODY))) {
      becomeFollower(epoch, leader);
    } else if (isNewer) {
      // The others keep their timeouts, so that a candidate that cannot win does not hold them up.
      if (state instanceof Follower || state instanceof Leader) {
        drawTimeout();
      }
      becomeUnattached(epoch);
    }
  }

  void becomeUnattached(long epoch) {
    storage.storeElection(epoch, voteIn(epoch), NOBODY);
    enter(new Unattached(this));
    thread.then(context.report()::unfollow);
  }

  void becomeFollower(long epoch, int leader) {
    timer.start(config.fetchTimeoutNanos());
    storage.storeElection(epoch, voteIn(epoch), leader);
    enter(new Follower(this, leader));
    thread.then(() -> context.report().follow(leader, epoch));
  }

  void seekOffice() {
    seekOffice(1);
  }

  /** Becomes prospective or, before there were pre-votes, a candidate. */
  void seekOffice(int candidacies) {
    if (!config.features().hasPreVote()) {
      becomeCandidate(candidacies);
      return;
    }
    drawTimeout();
    enter(new Prospective(this, candidacies));
    thread.then(context.report()::suspect);
  }

  void becomeCandidate(int candidacies) {
    long epoch = storage.epoch() + 1;
    drawTimeout();
    storage.storeElection(epoch, id, NOBODY);
    enter(new Candidate(this, candidacies));
    thread.then(() -> context.report().stand(epoch));
  }

  void becomeLeader() {
    long epoch = storage.epoch();
    storage.storeElection(epoch, id, id);
    Leader leader = new Leader(this, storage.log().length());
    enter(leader);
    thread.then(() -> context.report().win(epoch));
    leader.openEpoch();
  }

  void becomeResigned(List<Integer> successors) {
    drawTimeout();
    enter(new Resigned(this, successors));
  }

  void voteFor(int candidate) {
    drawTimeout();
    storage.storeElection(storage.epoch(), candidate, NOBODY);
    spendElectionStep();
  }

  private int voteIn(long epoch) {
    return epoch == storage.epoch() ? storage.votedFor() : NOBODY;
  }

  /** A new state forgets the open requests of the last. */
  private void enter(EpochState next) {
    EpochState last = state;
    state = next;
    if (last instanceof Leader) {
      context.report().unfollow();
    }
    last.close();
    for (Channel channel : channels) {
      if (channel != null) {
        channel.forget();
      }
    }
    spendElectionStep();
  }

  /** These steps are logged, and their code runs too rarely to be compiled. */
  void spendElectionStep() {
    if (!config.electionStep().isZero()) {
      long nanos = config.electionStep().sample(context.random());
      thread.block(resume -> context.after(nanos, "election step", resume));
    }
  }

  void drawTimeout() {
    timer.start(config.drawElectionTimeoutNanos(context.random()));
  }

  /** Whether its state's timeout has expired. A stopping node lets it pass. */
  boolean hasTimedOut() {
    return timer.hasExpired() && !isStopping();
  }

  boolean isStopping() {
    return exit != null;
  }

  boolean isVoter() {
    return storage.voters().isVoter(id, storage.directory());
  }

  private boolean isOnlyVoter() {
    return isVoter() && storage.voters().ids().length == 1;
  }

  /** It has one vote in an epoch, and none once it knows the leader. */
  boolean isFreeToVoteFor(int candidate) {
    return storage.votedFor() == NOBODY
        ? storage.leader() == NOBODY
        : storage.votedFor() == candidate;
  }

  EpochState state() {
    return state;
  }

  Status status(ErrorCode error) {
    return new Status(error, storage.epoch(), storage.leader());
  }

  /** Answers a request, once what the answer promises is durable. */
  void respond(Connection connection, Response response) {
    thread.then(() -> connection.send(response));
  }

  Channel channel(int peer) {
    int index = protocol.cluster().indexOf(peer);
    Channel channel = channels[index];
    if (channel == null) {
      channel = new Channel(this, peer);
      channels[index] = channel;
    }
    return channel;
  }

  long highWatermark() {
    return highWatermark;
  }

  /** Commits and applies the log up to an offset, if that is news. */
  void raiseHighWatermark(long offset) {
    if (offset > highWatermark) {
      highWatermark = offset;
      Log committed = storage.log().prefix(offset);
      thread.then(() -> context.clients().applied(committed));
    }
  }

  @Override
  public void onMessage(int from, Message message) {
    throw new IllegalStateException("KRaft speaks only over its own connections");
  }

  /** Only the active controller serves. The others name it, if they can. */
  @Override
  public void onRequest(Request request) {
    int leader = storage.leader();
    if (state instanceof Leader office && office.isServing()) {
      office.controller.onRequest(request);
    } else if (leader == NOBODY || leader == id) {
      context.clients().refuse(request);
    } else {
      context.clients().redirect(request, leader);
    }
  }

  @Override
  public void onAdminRequest(AdminRequest request, AdminReply reply) {
    thread.submit(
        () -> {
          if (state instanceof Leader leader) {
            leader.voterChanges.onRequest(request, reply);
          } else {
            reply.refuse(ErrorCode.NOT_LEADER_OR_FOLLOWER.name());
          }
        });
  }

  @Override
  public void onShutdown(Runnable exitProcess) {
    Rng random = context.random();
    context.after(
        config.shutdownStart().sample(random) + random.below(TIMER_THREAD_PERIOD_NANOS),
        "shutdown",
        () -> {
          exit = exitProcess;
          context.after(SHUTDOWN_TIMEOUT_NANOS, "shutdown timeout", exitProcess);
          thread.wakeUp();
        });
  }

  @Override
  public void extendLog(int entries) {
    storage.preload(entries);
  }

  @Override
  public Log log() {
    return storage.log();
  }

  @Override
  public String describe() {
    return "%s, epoch %s, log %s, high watermark %s"
        .formatted(state.describe(), storage.epoch(), log().length(), highWatermark);
  }
}
