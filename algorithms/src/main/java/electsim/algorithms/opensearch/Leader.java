package electsim.algorithms.opensearch;

import electsim.algorithms.elastic.Acks;
import electsim.algorithms.elastic.Members;
import electsim.algorithms.elastic.Peer;
import electsim.algorithms.elastic.StateThread.Priority;
import electsim.algorithms.elastic.Update;
import electsim.core.api.AdminReply;
import electsim.core.model.AdminRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One term of office. Every change is a task for the node's master thread, which publishes one
 * state at a time and applies it last of all.
 */
final class Leader {
  /** What a task makes of the last state, and who is to hear whether that was committed. */
  private record Change(ClusterState state, Acks acks, Consumer<Boolean> onEnd) {
    Change(ClusterState state) {
      this(state, Acks.NOBODY, committed -> {});
    }
  }

  /** A task that takes in all the work of its kind, and so is queued at most once. */
  private final class Task {
    private final Priority priority;
    private final Function<ClusterState, @Nullable Change> body;
    private boolean queued;
    private boolean running;

    Task(Priority priority, Function<ClusterState, @Nullable Change> body) {
      this.priority = priority;
      this.body = body;
    }

    boolean isPending() {
      return queued || running;
    }

    void submit() {
      if (!queued) {
        queued = true;
        node.masterThread.submit(priority, this::begin);
      }
    }

    private void begin() {
      node.masterThread.block();
      node.store.locked(this::compute);
    }

    private void compute() {
      queued = false;
      running = true;
      Change change = isInOffice() ? body.apply(node.store.accepted()) : null;
      if (change == null) {
        end();
        return;
      }
      Overheads overheads = node.config.overheads();
      node.work(
          node.isEstablishedLeader() ? overheads.stateComputation() : overheads.firstState(),
          "state computed",
          () -> node.store.locked(() -> publish(change, this::end)));
    }

    private void end() {
      running = false;
      node.masterThread.unblock();
    }
  }

  final Followers followers;
  private final Coordinator node;
  private final Tally votes;
  private final long term;
  private final List<Joins.Held> joins = new ArrayList<>();
  private final List<Peer> leavers = new ArrayList<>();
  private final Exclusions exclusions = new Exclusions();
  private final Task removal = new Task(Priority.IMMEDIATE, this::removeLeavers);
  private final Task admission = new Task(Priority.URGENT, this::admitJoiners);
  private final Task exclusion = new Task(Priority.URGENT, this::changeExclusions);
  private final Task reconfiguration = new Task(Priority.URGENT, this::reconfigure);
  private final Task writing = new Task(Priority.HIGH, this::addWrites);
  private @Nullable Publication publication;

  /**
   * Whether the members, their votes or the exclusions have changed since the voters were chosen.
   */
  private boolean votersStale = true;

  Leader(Coordinator node, Tally votes) {
    this.node = node;
    this.votes = votes;
    this.term = node.store.term();
    this.followers = new Followers(node, this::onFollowerFailed);
  }

  /** Queues the first state, which still lists the old leader, dead or alive. */
  void begin(List<Joins.Held> electors) {
    joins.addAll(electors);
    admission.submit();
  }

  /** The node has lost this office. */
  void end() {
    followers.stop();
    joins.forEach(join -> join.answer(false));
    joins.clear();
    if (publication != null) {
      publication.cancel();
    }
  }

  private boolean isInOffice() {
    return equals(node.office());
  }

  boolean isPublishing() {
    return publication != null;
  }

  /** Whether it has a change of members or of voters under way. */
  boolean isReorganising() {
    return Stream.of(removal, admission, exclusion, reconfiguration).anyMatch(Task::isPending);
  }

  // Members.

  /** A join is published even if the joiner is a member already. */
  void onJoin(Joins.Held join) {
    joins.add(join);
    admission.submit();
  }

  boolean isAdmitting(Peer peer) {
    return joins.stream().anyMatch(join -> join.joiner().equals(peer));
  }

  /** Only the first state lets a restarted node replace its earlier self. Later, it must wait. */
  private Change admitJoiners(ClusterState last) {
    Members members = last.members().with(List.of(node.self));
    List<Joins.Held> admitted = new ArrayList<>();
    for (Joins.Held join : joins) {
      Peer present = members.at(join.joiner().address());
      if (last.term() < term || present == null || present.equals(join.joiner())) {
        members = members.with(List.of(join.joiner()));
        admitted.add(join);
      } else {
        node.note(
            () -> "refuses the join of " + join.joiner() + ": its last run is still a member");
        join.answer(false);
      }
    }
    joins.clear();
    votersStale = true;
    return new Change(
        last.with(members), Acks.NOBODY, committed -> admitted.forEach(j -> j.answer(committed)));
  }

  /** Failing to commit such a removal is how a leader that is cut off falls. There is no lease. */
  private void onFollowerFailed(Peer member, String reason) {
    node.note(() -> "will remove " + member + ": " + reason);
    leavers.add(member);
    removal.submit();
  }

  private @Nullable Change removeLeavers(ClusterState last) {
    Members rest = last.members().without(leavers);
    leavers.clear();
    votersStale = true;
    return rest.size() == last.members().size() ? null : new Change(last.with(rest));
  }

  // Voters.

  /**
   * A member has accepted a state. If it is eligible and its vote went elsewhere, the leader cannot
   * seat it, and will seek a new term for that.
   */
  void onAccepted(Peer member, @Nullable Vote vote) {
    if (!member.eligible() || votes.has(member)) {
      return;
    }
    if (vote == null) {
      node.note(() -> "lacks the vote of " + member + ", and so needs a new term");
      node.onTermSeen(term + 1);
    } else {
      votes.add(member, vote.accepted());
      votersStale = true;
      if (isInOffice() && !isPublishing()) {
        reconsiderVoters();
      }
    }
  }

  private void reconsiderVoters() {
    if (votersStale && reconfigure(node.store.accepted()) != null) {
      reconfiguration.submit();
    } else {
      votersStale = false;
    }
  }

  private @Nullable Change reconfigure(ClusterState last) {
    Set<Voter> live =
        last.members().stream().filter(votes::has).map(Voter::of).collect(Collectors.toSet());
    Voting voting = last.voting();
    VotingConfiguration best =
        voting
            .accepted()
            .improved(Voter.of(node.self), live, voting.excluded(), node.config.autoShrink());
    return best.equals(voting.accepted()) ? null : new Change(last.with(voting.changingTo(best)));
  }

  void onAdminRequest(AdminRequest request, AdminReply reply) {
    Voting voting = node.store.accepted().voting();
    exclusions.add(request, reply);
    if (!exclusions.applyTo(voting).equals(voting)) {
      exclusion.submit();
    } else if (!isReorganising()) {
      exclusions.answer(voting, true);
    }
  }

  private @Nullable Change changeExclusions(ClusterState last) {
    Voting changed = exclusions.applyTo(last.voting());
    votersStale = true;
    return changed.equals(last.voting()) ? null : new Change(last.with(changed));
  }

  /** Hands over to a random node that is up to date, if this one is excluded and has no seat. */
  private boolean abdicates(ClusterState state, List<Peer> upToDate) {
    Voting voting = state.voting();
    if (voting.mayWin(node.self.address())) {
      return false;
    }
    List<Peer> heirs =
        upToDate.stream()
            .filter(peer -> node.canLead(peer.address()) && voting.mayWin(peer.address()))
            .toList();
    if (heirs.isEmpty()
        || !voting.isQuorum(upToDate.stream().map(Voter::of).collect(Collectors.toSet()))) {
      return false;
    }
    Peer heir = node.context.random().pick(heirs);
    node.election.callVote(heir, state.members());
    node.becomeCandidate("it abdicates to " + heir);
    return true;
  }

  // Writes.

  void onWritesWaiting() {
    writing.submit();
  }

  private @Nullable Change addWrites(ClusterState last) {
    Update update = node.writes.take(last.metadata(), term);
    return update == null ? null : new Change(last.with(update.metadata()), update, done -> {});
  }

  // Publishing.

  private void publish(Change change, Runnable then) {
    if (!isInOffice()) {
      onFailed(change, then);
      return;
    }
    ClusterState state = change.state().next(term);
    followers.watch(state.members());
    publication =
        new Publication(
            node,
            this,
            state,
            change.acks(),
            committed -> {
              if (committed) {
                Runnable onApplied = () -> node.store.locked(() -> onPublished(change, then));
                ClusterState applied = state.with(state.voting().asCommitted());
                node.applier.apply(applied, () -> node.context.after(0, "published", onApplied));
              } else {
                onFailed(change, then);
              }
            });
    publication.start();
  }

  private void onFailed(Change change, Runnable then) {
    publication = null;
    if (isInOffice()) {
      node.becomeCandidate("it could not commit a state");
    }
    change.acks().onFailedToCommit();
    change.onEnd().accept(false);
    then.run();
  }

  private void onPublished(Change change, Runnable then) {
    List<Peer> upToDate = Objects.requireNonNull(publication).completed();
    publication = null;
    change.acks().onAnswer(true);
    change.onEnd().accept(true);
    then.run();
    if (isInOffice()) {
      ClusterState state = node.store.accepted();
      exclusions.answer(state.voting(), false);
      followers.awaitLaggards(state.version());
      node.onTermSeen(term);
      if (isInOffice() && !abdicates(state, upToDate)) {
        reconsiderVoters();
      }
    }
  }
}
