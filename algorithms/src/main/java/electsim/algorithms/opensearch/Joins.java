package electsim.algorithms.opensearch;

import electsim.algorithms.elastic.Channel;
import electsim.algorithms.elastic.Peer;
import electsim.algorithms.elastic.Status;
import electsim.algorithms.elastic.Transport;
import electsim.algorithms.opensearch.Messages.Join;
import electsim.algorithms.opensearch.Messages.JoinReply;
import electsim.algorithms.opensearch.Messages.ValidateJoin;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Requests to be a member, which are also how votes travel. A join has no timeout: a candidate
 * holds it until it leads or follows, and a leader answers once it has published the joiner.
 */
final class Joins {
  /** A join that awaits its answer. */
  record Held(Peer joiner, Channel from, long call) {
    void answer(boolean admitted) {
      from.send(new JoinReply(call, admitted ? Status.OK : Status.REFUSED));
    }
  }

  private record Sent(Peer to, long term, @Nullable Vote vote) {}

  private final Coordinator node;
  private final Set<Sent> unanswered = new HashSet<>();
  private final Map<Peer, Held> held = new LinkedHashMap<>();

  Joins(Coordinator node) {
    this.node = node;
  }

  /** Asks to join a node, with this term's vote if it went there, unless it has asked already. */
  void send(Peer to) {
    Sent join = new Sent(to, node.store.term(), node.voteFor(to));
    if (!node.health.isHealthy() || !unanswered.add(join)) {
      return;
    }
    Runnable request =
        () ->
            node.transport.call(
                to,
                call -> new Join(call, node.self, join.term(), join.vote()),
                Transport.NO_TIMEOUT,
                reply -> unanswered.remove(join));
    Product product = node.config.product();
    if (!product.testsConnectionsInJoins()) {
      request.run();
    } else if (product.joinsOnceApplierIsIdle()) {
      node.transport.connect(to, () -> node.applier.whenIdle(request));
    } else {
      node.transport.connect(to, request);
    }
  }

  boolean isAnyUnanswered() {
    return !unanswered.isEmpty();
  }

  /** Dials back first. An established leader also has the joiner validate: a round trip more. */
  void onJoin(Channel from, Join join) {
    Held request = new Held(join.joiner(), from, join.call());
    node.transport.connect(join.joiner(), () -> node.store.locked(() -> validate(request, join)));
  }

  private void validate(Held request, Join join) {
    if (!node.transport.isConnected(join.joiner())) {
      request.answer(false);
    } else if (node.isEstablishedLeader() || node.config.product().testsConnectionsInJoins()) {
      node.transport.call(
          join.joiner(),
          ValidateJoin::new,
          Transport.NO_TIMEOUT,
          reply -> {
            if (reply.isOk()) {
              node.store.locked(() -> onValidated(request, join));
            } else {
              request.answer(false);
            }
          });
    } else {
      onValidated(request, join);
    }
  }

  private void onValidated(Held request, Join join) {
    node.onTermSeen(join.term());
    node.store.whenDurable(() -> enterTermOf(request, join.vote()));
  }

  /** A vote may come before the start-join that this node sent itself. It then votes at once. */
  private void enterTermOf(Held request, @Nullable Vote vote) {
    if (vote == null || vote.term() <= node.store.term()) {
      take(request, vote);
      return;
    }
    node.adoptTerm(
        node.self,
        vote.term(),
        () -> {
          count(Objects.requireNonNull(node.voteFor(node.self)));
          take(request, vote);
        });
  }

  private void take(Held request, @Nullable Vote vote) {
    Tally votes = node.votes();
    boolean counts = vote == null || count(vote) || (votes != null && votes.isWon());
    Leader office = node.office();
    if (office != null) {
      office.onJoin(request);
    } else if (!counts || !node.isCandidate()) {
      request.answer(false);
    } else {
      Held older = held.put(request.joiner(), request);
      if (older != null) {
        older.answer(false);
      }
      if (votes != null && votes.winsNow()) {
        node.becomeLeader(votes).begin(takeHeld());
      }
    }
  }

  /** It is the candidate who rejects a vote from a fresher node. The vote stays spent. */
  private boolean count(Vote vote) {
    Tally votes = node.votes();
    ClusterState own = node.store.accepted();
    if (votes == null || vote.term() != node.store.term()) {
      return reject(vote, "this node has not voted in that term since it started, or has left it");
    }
    if (vote.accepted().isFresherThan(own.stamp())) {
      return reject(vote, "its state is fresher");
    }
    if (own.voting().accepted().equals(VotingConfiguration.NONE)) {
      return reject(vote, "this node has no voting configuration");
    }
    votes.add(vote.voter(), vote.accepted());
    return true;
  }

  private boolean reject(Vote vote, String reason) {
    node.note(
        () -> "rejects the vote of " + vote.voter() + " in term " + vote.term() + ": " + reason);
    return false;
  }

  void refuseHeld() {
    takeHeld().forEach(join -> join.answer(false));
  }

  private List<Held> takeHeld() {
    List<Held> all = List.copyOf(held.values());
    held.clear();
    return all;
  }
}
