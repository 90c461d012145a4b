package electsim.algorithms.opensearch;

import electsim.algorithms.elastic.Channel;
import electsim.algorithms.elastic.Peer;
import electsim.algorithms.elastic.StateThread;
import electsim.algorithms.elastic.Status;
import electsim.algorithms.elastic.Transport;
import electsim.algorithms.elastic.Writes;
import electsim.algorithms.elastic.Writes.Forward;
import electsim.algorithms.opensearch.Messages.Commit;
import electsim.algorithms.opensearch.Messages.CommitReply;
import electsim.algorithms.opensearch.Messages.FollowerCheck;
import electsim.algorithms.opensearch.Messages.FollowerCheckReply;
import electsim.algorithms.opensearch.Messages.Join;
import electsim.algorithms.opensearch.Messages.LeaderCheck;
import electsim.algorithms.opensearch.Messages.LeaderCheckReply;
import electsim.algorithms.opensearch.Messages.PeersRequest;
import electsim.algorithms.opensearch.Messages.PreVote;
import electsim.algorithms.opensearch.Messages.Publish;
import electsim.algorithms.opensearch.Messages.PublishReply;
import electsim.algorithms.opensearch.Messages.StartJoin;
import electsim.algorithms.opensearch.Messages.ValidateJoin;
import electsim.algorithms.opensearch.Messages.ValidateJoinReply;
import electsim.core.api.AdminReply;
import electsim.core.api.Cluster;
import electsim.core.api.Context;
import electsim.core.api.Log;
import electsim.core.api.Message;
import electsim.core.api.Node;
import electsim.core.api.Request;
import electsim.core.model.AdminRequest;
import electsim.core.model.Distribution;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One process: candidate, leader or follower, and the parts that it has in all three modes. */
final class Coordinator implements Node {
  final Context context;
  final Cluster cluster;
  final Config config;
  final Store store;
  final Peer self;
  final Transport transport;
  final StateThread masterThread;
  final DiskHealth health;
  final PeerFinder peerFinder;
  final Election election;
  final Joins joins;
  final Applier applier;
  final Writes writes;
  private final CoordinationProtocol protocol;

  /** This node or the one that it follows. A candidate has none. */
  private @Nullable Peer leader;

  private @Nullable Leader office;
  private @Nullable Check leaderCheck;

  /** Its vote in this term, and those that it holds. A restart forgets both. */
  private @Nullable Vote lastVote;

  private @Nullable Tally votes;
  private long highestTermSeen;

  /** Whether the applied state names the present leader, so that clients are served. */
  private boolean appliedLeader;

  Coordinator(Context context, CoordinationProtocol protocol, long startId) {
    boolean eligible = protocol.isEligible(context.id());
    this.context = context;
    this.protocol = protocol;
    this.cluster = protocol.cluster();
    this.config = protocol.config(context.id());
    this.store = new Store(context, startId, eligible, config.overheads().stateStorage());
    this.self = new Peer(context.id(), eligible, store.id(), startId);
    this.transport =
        new Transport(context, self, config.dialling(), this::dispatch, this::onDisconnect);
    this.masterThread = new StateThread(context, "master thread");
    this.health = new DiskHealth(context, store, config.health());
    this.peerFinder = new PeerFinder(this);
    this.election = new Election(this);
    this.joins = new Joins(this);
    this.applier = new Applier(this);
    this.writes =
        new Writes(
            context, transport, self, () -> Objects.requireNonNull(office).onWritesWaiting());
  }

  void boot() {
    reportMembership();
    health.start(1);
    context.report().suspect();
    peerFinder.start();
  }

  // Modes.

  @Nullable Peer leader() {
    return leader;
  }

  @Nullable Leader office() {
    return office;
  }

  boolean isCandidate() {
    return leader == null;
  }

  /** Whether it leads, and has accepted a state of its own. */
  boolean isEstablishedLeader() {
    return office != null && store.accepted().term() == store.term();
  }

  void becomeCandidate(String reason) {
    if (!isCandidate()) {
      note(() -> "turns candidate: " + reason);
      context.report().suspect();
      leaveMode(null);
      applier.dialLostMembers();
      peerFinder.start();
    }
  }

  Leader becomeLeader(Tally won) {
    leaveMode(self);
    context.report().winPending(store.term());
    votes = won;
    office = new Leader(this, won);
    return office;
  }

  /** Follows a leader and begins to check it, unless it does so already. Gives that check. */
  Check becomeFollower(Peer peer) {
    if (leaderCheck == null || !peer.equals(leader)) {
      leaveMode(peer);
      joins.refuseHeld();
      context.report().follow(peer.address(), store.term());
      leaderCheck =
          new Check(
              this,
              config.leaderCheck(),
              peer,
              call -> new LeaderCheck(call, self),
              reason -> becomeCandidate("its leader failed (" + reason + ")"));
      leaderCheck.start(0);
    }
    return leaderCheck;
  }

  private void leaveMode(@Nullable Peer nextLeader) {
    Leader former = office;
    leader = nextLeader;
    office = null;
    appliedLeader = false;
    writes.onApplied(null);
    if (leaderCheck != null) {
      leaderCheck.stop();
      leaderCheck = null;
    }
    if (former != null) {
      former.end();
    }
    if (nextLeader != null) {
      peerFinder.stop();
      election.dropPreVotes();
      if (!config.product().keepsPeersUntilApplied()) {
        endSearch();
      }
    }
  }

  private void endSearch() {
    peerFinder.forget();
    election.stop();
  }

  // Terms.

  long highestTerm() {
    return Math.max(store.term(), highestTermSeen);
  }

  /** The votes that it holds in this term; null unless it has itself voted since it started. */
  @Nullable Tally votes() {
    return votes;
  }

  @Nullable Vote voteFor(Peer candidate) {
    return lastVote != null && lastVote.candidate().equals(candidate) ? lastVote : null;
  }

  /** Enters a term if it is higher, which is to vote for whoever named it. Then goes on. */
  void adoptTerm(Peer candidate, long term, Runnable whenDurable) {
    if (term > store.term()) {
      store.setTerm(term);
      lastVote = new Vote(self, candidate, term, store.accepted().stamp());
      votes = new Tally(this);
      becomeCandidate("node " + candidate.address() + " is in term " + term);
      if (candidate.equals(self)) {
        context.report().stand(term);
      }
    }
    store.whenDurable(whenDurable);
  }

  /** A leader that hears of a higher term stands again, once it has finished its publication. */
  void onTermSeen(long term) {
    highestTermSeen = Math.max(highestTermSeen, term);
    if (office != null && !office.isPublishing() && highestTermSeen > store.term()) {
      adoptTerm(self, highestTermSeen, election::stand);
    }
  }

  // States.

  private void onPublish(Channel from, Publish publish) {
    ClusterState state = publish.state();
    Peer sender = publish.leader();
    adoptTerm(
        sender,
        state.term(),
        () -> {
          boolean own = sender.equals(self);
          if (state.term() != store.term()
              || !state.stamp().isFresherThan(store.accepted().stamp())
              || (own && office == null)) {
            from.send(new PublishReply(publish.call(), Status.REFUSED, null));
            return;
          }
          accept(state);
          store.whenDurable(
              () -> {
                if (!own) {
                  becomeFollower(sender);
                }
                from.send(new PublishReply(publish.call(), Status.OK, voteFor(sender)));
              });
        });
  }

  @SuppressWarnings("ReferenceEquality") // A state shares its unchanged parts with the last.
  void accept(ClusterState state) {
    ClusterState last = store.accepted();
    store.accept(state);
    if (state.members() != last.members() || state.voting() != last.voting()) {
      reportMembership();
    }
  }

  /** The leader only notes its own commit. It applies the state when the publication ends. */
  private void onCommit(Channel from, Commit commit) {
    ClusterState state = store.accepted();
    if (commit.state().term() != store.term() || !commit.state().equals(state.stamp())) {
      from.send(new CommitReply(commit.call(), Status.REFUSED));
      return;
    }
    if (state.voting().isChanging()) {
      accept(state.with(state.voting().asCommitted()));
    }
    Runnable confirm = () -> from.send(new CommitReply(commit.call(), Status.OK));
    store.whenDurable(
        commit.leader().equals(self) ? confirm : () -> applier.apply(store.accepted(), confirm));
  }

  /** Only now do clients, and a new leader's own services, see that there is a leader. */
  void onApplied(ClusterState state) {
    if (leader != null && state.term() == store.term()) {
      appliedLeader = true;
      endSearch();
      context.report().follow(leader.address(), store.term());
      writes.onApplied(leader);
    }
  }

  /** An excluded leader that has nobody to hand over to stays, and so is still a member. */
  void reportMembership() {
    ClusterState state = store.accepted();
    Voting voting =
        office == null ? state.voting() : state.voting().excluding(self.address(), false);
    context.report().membership(voting.membership(state.members(), cluster.membership()));
  }

  // Checks.

  private void onLeaderCheck(Channel from, LeaderCheck check) {
    boolean member = office != null && office.followers.contains(check.follower());
    Status status = !health.isHealthy() ? Status.UNHEALTHY : member ? Status.OK : Status.REFUSED;
    from.send(new LeaderCheckReply(check.call(), status));
  }

  /** The usual check is answered without the lock. An older term is refused, but not corrected. */
  private void onFollowerCheck(Channel from, FollowerCheck check) {
    Consumer<Status> answer = status -> from.send(new FollowerCheckReply(check.call(), status));
    if (!health.isHealthy()) {
      answer.accept(Status.UNHEALTHY);
    } else if (check.term() < store.term()) {
      answer.accept(Status.REFUSED);
    } else if (check.term() == store.term() && leaderCheck != null) {
      answer.accept(Status.OK);
    } else {
      store.locked(
          () -> adoptTerm(check.leader(), check.term(), () -> answer.accept(submitTo(check))));
    }
  }

  /** A node that has followed in this term and given up must be published again, through a join. */
  private Status submitTo(FollowerCheck check) {
    if (check.term() != store.term()) {
      return Status.REFUSED;
    }
    if (store.accepted().term() < store.term()) {
      becomeFollower(check.leader());
    }
    return leaderCheck != null || joins.isAnyUnanswered() ? Status.OK : Status.REFUSED;
  }

  private void onDisconnect(Peer peer) {
    if (leaderCheck != null) {
      leaderCheck.onDisconnect(peer);
    } else if (office != null) {
      office.followers.onDisconnect(peer);
    }
  }

  // The rest of the world.

  /**
   * Checks and forwarded writes are taken by the thread that reads them, and the rest by a pool.
   */
  private void dispatch(Channel from, Message message) {
    if (message instanceof LeaderCheck check) {
      onLeaderCheck(from, check);
    } else if (message instanceof FollowerCheck check) {
      onFollowerCheck(from, check);
    } else if (message instanceof Forward forward) {
      writes.onForward(from, forward);
    } else {
      work(config.overheads().handOff(), "handOff", () -> dispatchInPool(from, message));
    }
  }

  private void dispatchInPool(Channel from, Message message) {
    if (message instanceof Publish publish) {
      store.locked(() -> onPublish(from, publish));
    } else if (message instanceof Commit commit) {
      store.locked(() -> onCommit(from, commit));
    } else if (message instanceof PeersRequest request) {
      peerFinder.onPeersRequest(from, request);
    } else if (message instanceof PreVote request) {
      store.locked(() -> election.onPreVote(from, request));
    } else if (message instanceof StartJoin request) {
      store.locked(() -> election.onStartJoin(from, request));
    } else if (message instanceof Join join) {
      joins.onJoin(from, join);
    } else if (message instanceof ValidateJoin validate) {
      from.send(new ValidateJoinReply(validate.call()));
    }
  }

  @Override
  public void onMessage(int from, Message message) {
    throw new IllegalStateException("only connections of its own are used, but got " + message);
  }

  /** A read is answered from this node's applied state. */
  @Override
  public void onRequest(Request request) {
    if (request.kind() == Request.Kind.WRITE) {
      writes.onRequest(request);
    } else if (!applier.hasState() || (config.blocksReads() && !appliedLeader)) {
      context.clients().refuse(request);
    } else {
      context.clients().answer(request);
    }
  }

  @Override
  public void onAdminRequest(AdminRequest request, AdminReply reply) {
    store.locked(
        () -> {
          if (office != null && appliedLeader) {
            office.seating.onAdminRequest(request, reply);
          } else {
            reply.refuse("master not discovered");
          }
        });
  }

  @Override
  public boolean isReorganising() {
    return office != null && office.isReorganising();
  }

  @Override
  public Log log() {
    return store.accepted().metadata();
  }

  IntStream seeds() {
    return IntStream.of(cluster.ids()).filter(protocol::isEligible);
  }

  /** Whether a node is eligible, and not voting-only. */
  boolean canLead(int address) {
    return protocol.canLead(address);
  }

  /** Runs an action after an overhead, in which the node goes on handling other things. */
  void work(Distribution overhead, String name, Runnable then) {
    context.after(overhead.sample(context.random()), name, then);
  }

  void note(Supplier<String> text) {
    if (context.isTraced()) {
      context.note(text.get());
    }
  }

  @Override
  public String describe() {
    String mode =
        office != null
            ? "leader"
            : leader == null ? "candidate" : "follower of " + leader.address();
    ClusterState state = store.accepted();
    return mode + ", term " + store.term() + ", version " + state.version() + ", " + state.voting();
  }
}
