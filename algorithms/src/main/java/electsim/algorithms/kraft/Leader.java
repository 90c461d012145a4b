package electsim.algorithms.kraft;

import electsim.algorithms.kraft.Rpc.ErrorCode;
import electsim.algorithms.kraft.Rpc.Fetch;
import electsim.algorithms.kraft.Rpc.FetchResponse;
import electsim.algorithms.kraft.Rpc.Response;
import electsim.algorithms.kraft.Rpc.Status;
import electsim.core.api.Connection;
import electsim.core.api.Log;
import electsim.core.api.Membership;
import electsim.core.api.NodeSet;
import electsim.core.api.Quorum;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Answers fetches, moves the high watermark, and resigns when no majority fetches. */
final class Leader extends EpochState {
  /** A majority of the voters, in which those that have lost their disks are not counted. */
  private record MajorityWithout(int majority, List<Integer> lost) implements Quorum {
    @Override
    public boolean isMet(NodeSet voters) {
      return voters.size() - lost.stream().filter(voters::contains).count() >= majority;
    }
  }

  final Controller controller;
  final VoterChanges voterChanges;

  private final Storage storage;
  private final long epochStartOffset;
  private final @Nullable Replica[] replicas;
  private final FetchPurgatory purgatory;
  private final Announcer announcer;
  private final NodeSet fetchedSinceCheck = new NodeSet();
  private long flushedOffset;

  /** Takes office in the stored epoch, whose first record follows the given offset. */
  Leader(KRaftNode node, long epochStartOffset) {
    super(node);
    this.storage = node.storage;
    this.epochStartOffset = epochStartOffset;
    this.replicas = new Replica[node.protocol.cluster().size()];
    this.purgatory = new FetchPurgatory(node.context);
    this.announcer = new Announcer(node, this);
    this.controller = new Controller(node);
    this.voterChanges = new VoterChanges(node, this);
    restartQuorumCheck();
  }

  /** Writes the record whose commit settles all before it. */
  void openEpoch() {
    append(storage.log().append(storage.epoch(), null));
  }

  /** Constructs a leader whose whole log every node has. */
  void settle() {
    for (int voter : storage.voters().ids()) {
      replica(voter).endOffset = storage.log().length();
      replica(voter).knowsLeader = true;
    }
    announcer.rest();
    onFlushed(storage.log().length());
    controller.writeNoOp();
  }

  @Override
  void poll() {
    if (node.isStopping()) {
      resign("it is shutting down");
    } else if (!node.isVoter() && !voterChanges.isUncommitted()) {
      resign("it has been removed");
    } else if (node.hasTimedOut() && isCheckedByQuorum()) {
      resign("no majority has fetched");
    } else if (controller.hasBatchDue()) {
      append(controller.drainOnto(storage.log()));
    } else {
      announcer.poll();
    }
  }

  private boolean isCheckedByQuorum() {
    return node.config.features().checksQuorum() && storage.voters().ids().length > 1;
  }

  private void restartQuorumCheck() {
    fetchedSinceCheck.clear();
    fetchedSinceCheck.add(node.id);
    node.timer.start(node.config.fetchTimeoutNanos() * 3 / 2);
  }

  /** Names the other voters as successors: the longest log first, then the lowest id. */
  private void resign(String reason) {
    if (node.context.isTraced()) {
      node.context.note("resigns: " + reason);
    }
    node.becomeResigned(
        IntStream.of(storage.voters().ids())
            .filter(voter -> voter != node.id)
            .boxed()
            .sorted(Comparator.comparingLong(this::offsetOf).reversed())
            .toList());
  }

  /** Followers get the new records while the leader syncs them. */
  void append(Log longer) {
    long endOffset = storage.log().length();
    storage.append(longer);
    if (storage.voters().offset() > endOffset) {
      reportMembership();
    }
    node.thread.then(this::answerHeldFetches);
    storage.flush();
    node.thread.then(() -> onFlushed(longer.length()));
  }

  private void onFlushed(long offset) {
    flushedOffset = offset;
    advanceHighWatermark();
  }

  /** Answers a fetch of this epoch, or holds it until there is news. */
  void onFetch(Connection connection, Fetch fetch) {
    FetchResponse response = serve(connection.peer(), fetch);
    if (response.diverging()
        || response.records() > 0
        || (node.config.features().spreadsWatermark()
            && response.highWatermark() > fetch.highWatermark())) {
      connection.send(response);
    } else {
      purgatory.hold(connection, fetch, response);
    }
  }

  private void answerHeldFetches() {
    for (FetchPurgatory.Held held : purgatory.release()) {
      held.connection().send(serve(held.connection().peer(), held.fetch()));
    }
  }

  private FetchResponse serve(int from, Fetch fetch) {
    Status status = node.status(ErrorCode.NONE);
    Log shared = storage.log().upToTerm(fetch.lastEpoch());
    if (shared.lastTerm() != fetch.lastEpoch() || shared.length() < fetch.offset()) {
      return new FetchResponse(status, true, shared, shared, 0);
    }
    countFetch(replica(from), fetch);
    Log start = shared.prefix(fetch.offset());
    long highWatermark = isServing() ? node.highWatermark() : 0;
    return new FetchResponse(
        status, false, start, storage.log().within(fetch.maxBytes(), start), highWatermark);
  }

  private void countFetch(Replica replica, Fetch fetch) {
    VoterSet voters = storage.voters();
    boolean hadLostVote = replica.hasLostVote(voters);
    replica.onFetch(fetch, storage.log().length(), node.context.nowNanos());
    if (replica.hasLostVote(voters) != hadLostVote) {
      reportMembership();
    }
    boolean isVoter = voters.isVoter(replica.id, fetch.directory());
    if (isVoter) {
      fetchedSinceCheck.add(replica.id);
    }
    if (voters.membership().isQuorum(fetchedSinceCheck)) {
      restartQuorumCheck();
    }
    if (isVoter && fetch.offset() > (isServing() ? node.highWatermark() : epochStartOffset)) {
      advanceHighWatermark();
    }
  }

  /** A machine that follows with another disk than its voter's is no support to this leader. */
  private void reportMembership() {
    VoterSet voters = storage.voters();
    Membership members = voters.membership();
    List<Integer> lost =
        IntStream.of(voters.ids()).filter(id -> replica(id).hasLostVote(voters)).boxed().toList();
    node.context
        .report()
        .membership(
            lost.isEmpty()
                ? members
                : members.withQuorum(new MajorityWithout(members.majority(), lost)));
  }

  /** Records of earlier epochs are committed only along with one of this epoch. */
  private void advanceHighWatermark() {
    int[] voters = storage.voters().ids();
    long[] offsets = new long[voters.length];
    Arrays.setAll(offsets, index -> offsetOf(voters[index]));
    Arrays.sort(offsets);
    long reached = offsets[(voters.length - 1) / 2];
    if (reached <= Math.max(epochStartOffset, node.highWatermark())) {
      return;
    }
    boolean wasServing = isServing();
    node.raiseHighWatermark(reached);
    if (!wasServing) {
      node.context.report().ready();
      controller.activate();
    }
    voterChanges.onHighWatermark();
    if (node.config.features().spreadsWatermark()) {
      answerHeldFetches();
    }
  }

  private long offsetOf(int voter) {
    if (voter == node.id) {
      return flushedOffset;
    }
    Replica replica = replica(voter);
    return replica.hasLostVote(storage.voters()) ? -1 : replica.endOffset;
  }

  /** Whether the record that opens this epoch is committed. */
  boolean isServing() {
    return node.highWatermark() > epochStartOffset;
  }

  Replica replica(int id) {
    int index = node.protocol.cluster().indexOf(id);
    Replica replica = replicas[index];
    if (replica == null) {
      replica = new Replica(id);
      replicas[index] = replica;
    }
    return replica;
  }

  @Override
  void onResponse(int from, Response response) {
    replica(from).knowsLeader = true;
  }

  @Override
  boolean grants(int candidate, boolean preVote) {
    return false;
  }

  @Override
  void close() {
    for (FetchPurgatory.Held held : purgatory.release()) {
      node.respond(
          held.connection(), FetchResponse.refusal(node.status(ErrorCode.NOT_LEADER_OR_FOLLOWER)));
    }
    announcer.close();
    controller.renounce();
    voterChanges.refusePending("NOT_LEADER_OR_FOLLOWER");
  }

  @Override
  String describe() {
    return "leader";
  }
}
