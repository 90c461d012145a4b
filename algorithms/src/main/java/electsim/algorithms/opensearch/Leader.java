package electsim.algorithms.opensearch;

import electsim.algorithms.elastic.Acks;
import electsim.algorithms.elastic.Members;
import electsim.algorithms.elastic.Peer;
import electsim.algorithms.elastic.StateThread.Priority;
import electsim.algorithms.elastic.Update;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One term of office. Every change is a task for the node's master thread, which publishes one
 * state at a time and applies it last of all.
 */
final class Leader {
  final long term;
  final Followers followers;
  final Seating seating;
  private final Coordinator node;
  private final List<Joins.Held> joins = new ArrayList<>();
  private final List<Peer> leavers = new ArrayList<>();
  private final Task removal;
  private final Task admission;
  private final Task writing;
  private @Nullable Publication publication;

  Leader(Coordinator node, Tally votes) {
    this.node = node;
    this.term = node.store.term();
    this.followers = new Followers(node, this::onFollowerFailed);
    this.seating = new Seating(node, this, votes);
    this.removal = new Task(node, this, Priority.IMMEDIATE, this::removeLeavers);
    this.admission = new Task(node, this, Priority.URGENT, this::admitJoiners);
    this.writing = new Task(node, this, Priority.HIGH, this::addWrites);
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

  boolean isInOffice() {
    return equals(node.office());
  }

  boolean isPublishing() {
    return publication != null;
  }

  /** Whether it has a change of members or of voters under way. */
  boolean isReorganising() {
    return removal.isPending() || admission.isPending() || seating.isPending();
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
    seating.onMembersChanging();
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
    seating.onMembersChanging();
    return rest.size() == last.members().size() ? null : new Change(last.with(rest));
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

  /** Publishes a change and applies it, or else loses office. Then it goes on. */
  void publish(Change change, Runnable then) {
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
      followers.awaitLaggards(node.store.accepted().version());
      seating.onPublished(upToDate);
    }
  }
}
