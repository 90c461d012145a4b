package electsim.algorithms.opensearch;

import electsim.algorithms.elastic.Channel;
import electsim.algorithms.elastic.Members;
import electsim.algorithms.elastic.Peer;
import electsim.algorithms.elastic.Status;
import electsim.algorithms.elastic.Transport;
import electsim.algorithms.opensearch.Messages.PreVote;
import electsim.algorithms.opensearch.Messages.PreVoteReply;
import electsim.algorithms.opensearch.Messages.StartJoin;
import electsim.algorithms.opensearch.Messages.StartJoinReply;
import electsim.core.api.Timer;
import electsim.core.model.Time;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A candidate's attempts to be elected. They are scheduled while it has found a quorum of peers.
 * Each is a pre-vote and, if that succeeds, a call for votes in a new term.
 */
final class Election {
  private final Coordinator node;
  private final Config.Scheduling settings;
  private final Timer nextAttempt;
  private long attempts;
  private @Nullable Tally preVotes;

  Election(Coordinator node) {
    this.node = node;
    this.settings = node.config.scheduling();
    this.nextAttempt = node.context.timer("election attempt", this::onDue);
  }

  void onPeersChanged() {
    if (!node.isCandidate() || !node.self.eligible()) {
      return;
    }
    List<Peer> found = electorate();
    bootstrap(found);
    Set<Voter> voters = found.stream().map(Voter::of).collect(Collectors.toSet());
    if (!node.store.accepted().voting().isQuorum(voters)
        || found.stream().noneMatch(peer -> node.canLead(peer.address()))) {
      stop();
    } else if (!nextAttempt.isRunning()) {
      attempts = 0;
      schedule(0);
    }
  }

  /** A founder that has found most of the first voters takes them all for its configuration. */
  private void bootstrap(List<Peer> found) {
    ClusterState state = node.store.accepted();
    if (!state.voting().accepted().equals(VotingConfiguration.NONE)
        || node.context.joining() != null) {
      return;
    }
    Members known = Members.of(found);
    VotingConfiguration first =
        VotingConfiguration.of(
            IntStream.of(node.cluster.voters())
                .mapToObj(
                    address -> {
                      Peer peer = known.at(address);
                      return peer == null ? Voter.placeholder(address) : Voter.of(peer);
                    }));
    if (first.hasQuorum(found.stream().map(Voter::of).collect(Collectors.toSet()))) {
      node.accept(state.with(Voting.by(first)));
    }
  }

  void stop() {
    nextAttempt.cancel();
    dropPreVotes();
  }

  void dropPreVotes() {
    preVotes = null;
  }

  /** The wait is a whole number of milliseconds, from a range that widens with each attempt. */
  private void schedule(long graceNanos) {
    double widenedNanos = settings.initialNanos() + (double) attempts++ * settings.backOffNanos();
    long mostMillis =
        (long) Math.min((double) settings.maxNanos(), widenedNanos) / Time.MILLISECOND;
    nextAttempt.start(
        graceNanos + (1 + node.context.random().below(mostMillis)) * Time.MILLISECOND);
  }

  private void onDue() {
    schedule(settings.durationNanos());
    node.store.locked(this::preVote);
  }

  private void preVote() {
    if (!mayStand() || !node.health.isHealthy()) {
      return;
    }
    Tally round = new Tally(node);
    preVotes = round;
    long term = node.store.term();
    for (Peer peer : electorate()) {
      node.transport.call(
          peer,
          call -> new PreVote(call, node.self, term),
          Transport.NO_TIMEOUT,
          reply -> {
            if (reply instanceof PreVoteReply answer && answer.isOk()) {
              node.store.locked(() -> onPreVoted(round, peer, answer));
            }
          });
    }
  }

  /** A node with a leader refuses, unless that leader is asking. Others promise nothing. */
  void onPreVote(Channel from, PreVote request) {
    node.onTermSeen(request.term());
    Peer leader = node.leader();
    Status status =
        !node.health.isHealthy()
            ? Status.UNHEALTHY
            : leader == null || leader.equals(request.candidate()) ? Status.OK : Status.REFUSED;
    from.send(
        new PreVoteReply(request.call(), status, node.store.term(), node.store.accepted().stamp()));
  }

  /** It is the asker who compares states. Having voted for a rival meanwhile does not stop it. */
  private void onPreVoted(Tally round, Peer voter, PreVoteReply answer) {
    if (!round.equals(preVotes)) {
      return;
    }
    node.onTermSeen(answer.term());
    if (answer.accepted().isFresherThan(node.store.accepted().stamp())) {
      node.note(() -> "ignores the pre-vote of " + voter + ", whose state is fresher");
      return;
    }
    round.add(voter, answer.accepted());
    if (round.winsNow()) {
      stand();
    }
  }

  /** Its own vote it asks for like any other, so a rival's request may take it first. */
  void stand() {
    if (mayStand()) {
      callVote(node.self, electorate());
    }
  }

  /** Asks nodes to vote for a candidate in a new term. */
  void callVote(Peer candidate, Iterable<Peer> nodes) {
    long term = node.highestTerm() + 1;
    for (Peer peer : nodes) {
      node.transport.call(
          peer, call -> new StartJoin(call, candidate, term), Transport.NO_TIMEOUT, reply -> {});
    }
  }

  void onStartJoin(Channel from, StartJoin request) {
    if (request.term() <= node.store.term()) {
      from.send(new StartJoinReply(request.call(), Status.REFUSED));
      return;
    }
    node.adoptTerm(
        request.candidate(),
        request.term(),
        () -> {
          node.joins.send(request.candidate());
          from.send(new StartJoinReply(request.call(), Status.OK));
        });
  }

  private boolean mayStand() {
    return node.isCandidate() && node.store.accepted().voting().mayWin(node.self.address());
  }

  private List<Peer> electorate() {
    List<Peer> all = new ArrayList<>(List.of(node.self));
    all.addAll(node.peerFinder.found());
    return all;
  }
}
