package electsim.algorithms.kraft;

import electsim.algorithms.kraft.Rpc.AddRaftVoter;
import electsim.algorithms.kraft.Rpc.FetchResponse;
import electsim.algorithms.kraft.Rpc.RemoveRaftVoter;
import electsim.algorithms.kraft.Rpc.Response;
import electsim.core.api.Log;

/** Pulls the leader's log. Only a fetch that succeeds restarts its timeout, which is not drawn. */
final class Follower extends EpochState {
  private final int leader;
  private final Fetcher fetcher;
  private boolean hasFetched;
  private long nextJoinNanos;

  Follower(KRaftNode node, int leader) {
    super(node);
    this.leader = leader;
    this.fetcher = new Fetcher(node);
    this.nextJoinNanos = node.context.nowNanos() + node.config.fetchTimeoutNanos();
  }

  @Override
  void poll() {
    if (node.isVoter()) {
      pollAsVoter();
    } else {
      pollAsObserver();
    }
  }

  private void pollAsVoter() {
    if (node.hasTimedOut()) {
      node.seekOffice();
    } else if (node.config.features().hasDynamicQuorum()) {
      fetchFromBestNode();
    } else {
      fetcher.fetchFrom(node.channel(leader));
    }
  }

  private void pollAsObserver() {
    if (shouldAskToJoin()) {
      nextJoinNanos = node.context.nowNanos() + node.config.fetchTimeoutNanos();
      boolean idIsTaken = node.storage.voters().membership().isVoter(node.id);
      fetcher.send(node.channel(leader), idIsTaken ? new RemoveRaftVoter() : new AddRaftVoter());
    } else if (node.config.features().observersTimeOut() && node.hasTimedOut()) {
      fetcher.askAround();
    } else {
      fetchFromBestNode();
    }
  }

  private boolean shouldAskToJoin() {
    return node.config.autoJoin()
        && node.protocol.isController(node.id)
        && node.context.nowNanos() >= nextJoinNanos
        && fetcher.isIdle()
        && node.channel(leader).isReady();
  }

  /** While the leader is left alone after a failure, others may know of a newer one. */
  private void fetchFromBestNode() {
    Channel toLeader = node.channel(leader);
    if (toLeader.isBackingOff()) {
      fetcher.askAround();
    } else {
      fetcher.fetchFrom(toLeader);
    }
  }

  @Override
  void onResponse(int from, Response response) {
    if (response instanceof FetchResponse fetched) {
      hasFetched = true;
      node.timer.start(node.config.fetchTimeoutNanos());
      if (fetched.diverging()) {
        cutBackTo(fetched.from());
      } else {
        append(fetched);
      }
    }
  }

  /** The logs can agree only up to where the leader's epoch ends in both. */
  private void cutBackTo(Log leaders) {
    Log own = node.storage.log().upToTerm(leaders.lastTerm());
    node.storage.truncate(Math.min(own.length(), leaders.length()));
    node.storage.flush();
  }

  private void append(FetchResponse fetched) {
    Log log = node.storage.log();
    if (fetched.to().length() > log.length()) {
      node.storage.append(log.appendFrom(fetched.to(), log.length()));
      node.storage.flush();
    }
    node.raiseHighWatermark(Math.min(fetched.highWatermark(), fetched.to().length()));
  }

  /** Having heard from its leader, it refuses pre-votes until its own timeout. */
  @Override
  boolean grants(int candidate, boolean preVote) {
    return preVote && !hasFetched;
  }

  @Override
  String describe() {
    return (node.isVoter() ? "follower of " : "observer of ") + leader;
  }
}
