package electsim.algorithms.kraft;

import electsim.algorithms.kraft.Rpc.Fetch;
import electsim.core.api.Log;
import org.jspecify.annotations.Nullable;

/** Keeps one request open for a follower or an unattached node, and never a second. */
final class Fetcher {
  private final KRaftNode node;
  private @Nullable Channel last;

  Fetcher(KRaftNode node) {
    this.node = node;
  }

  boolean isIdle() {
    return last == null || !last.isAwaiting();
  }

  /** Fetches from a peer, unless a request is open or the peer is being left alone. */
  void fetchFrom(Channel peer) {
    if (isIdle() && peer.isReady()) {
      Log log = node.storage.log();
      send(
          peer,
          new Fetch(
              node.storage.epoch(),
              log.lastTerm(),
              log.length(),
              node.highWatermark(),
              node.storage.directory(),
              node.config.fetchMaxBytes()));
    }
  }

  void send(Channel peer, Rpc request) {
    last = peer;
    peer.send(request);
  }

  /** Fetches from a random controller, whose refusal names the leader that it knows. */
  void askAround() {
    int[] contacts = node.protocol.controllers();
    int first = isIdle() ? node.context.random().nextInt(contacts.length) : 0;
    for (int i = 0; i < contacts.length && isIdle(); i++) {
      int contact = contacts[(first + i) % contacts.length];
      if (contact != node.id) {
        fetchFrom(node.channel(contact));
      }
    }
  }
}
