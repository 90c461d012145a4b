package electsim.core.engine.network;

import electsim.core.api.Message;
import electsim.core.api.PeerLinks;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The standing connections between all processes. Most pairs never talk, so each is made on first
 * use, and then kept for later trials.
 */
final class Links {
  private final PeerLinks rules;
  private final @Nullable Predicate<Message> apart;
  private final int lanes;
  private final List<Endpoint> hosts;
  private long trial;

  Links(PeerLinks rules, List<Endpoint> hosts) {
    this.rules = rules;
    this.apart = rules.apart();
    this.lanes = apart == null ? 1 : 2;
    this.hosts = hosts;
  }

  void reset() {
    trial++;
  }

  void send(Packet packet) {
    int lane = apart != null && apart.test(packet.message) ? 1 : 0;
    link(packet.from, packet.to, lane).send(packet);
  }

  /** Since when a process has had its connection to a peer, or {@link PeerLink#DOWN}. */
  long upSinceNanos(Endpoint node, Endpoint peer) {
    if (keepsAlive()) {
      boolean hungUp = !peer.hasProcess() && peer.answers();
      return hungUp ? PeerLink.DOWN : link(peer, node, 0).upSinceNanos;
    }
    return peer.hasProcess() && node.reaches(peer)
        ? link(node, peer, 0).upSinceNanos
        : PeerLink.DOWN;
  }

  void onStart(Endpoint started) {
    for (Endpoint peer : hosts) {
      for (int lane = 0; lane < lanes && peer != started; lane++) {
        onStart(started, started, peer, lane);
        onStart(started, peer, started, lane);
      }
    }
  }

  /** Wakes those of a host's links whose keep-alives might no longer arrive. */
  void onTrouble(Endpoint from) {
    if (!keepsAlive()) {
      return;
    }
    for (Endpoint to : hosts) {
      if (to != from && !(from.isAwake() && from.transport.isClean(from, to))) {
        for (int lane = 0; lane < lanes; lane++) {
          link(from, to, lane).onTrouble();
        }
      }
    }
  }

  private boolean keepsAlive() {
    return rules.keepAliveNanos() > 0;
  }

  /** A link that was never used is as good as new, unless it may be missing keep-alives. */
  private void onStart(Endpoint started, Endpoint from, Endpoint to, int lane) {
    @Nullable PeerLink[] row = from.links;
    PeerLink link = row == null ? null : row[to.index * lanes + lane];
    boolean used = link != null && link.trial == trial;
    if (used || (keepsAlive() && !from.transport.isClean(from, to))) {
      link(from, to, lane).onStart(started);
    }
  }

  private PeerLink link(Endpoint from, Endpoint to, int lane) {
    @Nullable PeerLink[] row = from.links;
    if (row == null) {
      row = new PeerLink[hosts.size() * lanes];
      from.links = row;
    }
    int place = to.index * lanes + lane;
    PeerLink link = row[place];
    if (link == null) {
      link = keepsAlive() ? new KeptAliveLink(from, to, rules) : new PeerLink(from, to, rules);
      row[place] = link;
    }
    if (link.trial != trial) {
      link.trial = trial;
      link.renew();
    }
    return link;
  }
}
