package electsim.algorithms.kraft;

import electsim.algorithms.kraft.Rpc.BeginQuorumEpoch;
import electsim.core.api.Timer;
import java.util.function.Predicate;

/** Tells the voters who leads, since they fetch only from a leader that they know of. */
final class Announcer {
  private final KRaftNode node;
  private final Leader leader;
  private final long periodNanos;
  private final Timer pause;
  private boolean allKnow;

  Announcer(KRaftNode node, Leader leader) {
    this.node = node;
    this.leader = leader;
    this.periodNanos = node.config.fetchTimeoutNanos() / 2;
    this.pause = node.context.timer("announcement", node.thread::wakeUp);
  }

  void poll() {
    if (!node.config.features().hasDynamicQuorum()) {
      allKnow = allKnow || !announceTo(replica -> !replica.knowsLeader);
    } else if (!pause.isRunning()) {
      announceTo(
          node.config.features().announcesOnlyToSilentVoters() ? this::isSilent : any -> true);
      rest();
    }
  }

  /** Waits half a fetch timeout for the next announcement. */
  void rest() {
    pause.start(periodNanos);
  }

  private boolean isSilent(Replica voter) {
    return !voter.hasFetched || node.context.nowNanos() - voter.lastFetchNanos >= periodNanos;
  }

  /** Tells whether any voter needed it, even one that cannot be asked now. */
  private boolean announceTo(Predicate<Replica> needsIt) {
    boolean needed = false;
    for (int voter : node.storage.voters().ids()) {
      if (voter != node.id && needsIt.test(leader.replica(voter))) {
        needed = true;
        if (node.channel(voter).isReady()) {
          node.channel(voter).send(new BeginQuorumEpoch(node.storage.epoch()));
        }
      }
    }
    return needed;
  }

  void close() {
    pause.cancel();
  }
}
