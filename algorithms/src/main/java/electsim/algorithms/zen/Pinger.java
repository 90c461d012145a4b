package electsim.algorithms.zen;

import electsim.algorithms.elastic.Channel;
import electsim.algorithms.elastic.Countdown;
import electsim.algorithms.elastic.Peer;
import electsim.algorithms.zen.Messages.Ping;
import electsim.algorithms.zen.Messages.PingReply;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Ping rounds, and the cache of views through which nodes learn of each other second-hand. */
final class Pinger {
  private record Cached(View view, long expiresNanos) {}

  private final ZenNode node;
  private final long roundNanos;
  private final List<Cached> cache = new ArrayList<>();
  private long viewsMade;
  private @Nullable Round current;

  Pinger(ZenNode node) {
    this.node = node;
    this.roundNanos = node.config.pingTimeoutNanos();
  }

  /** Runs a round of three waves, and then hands over the newest view of each other node. */
  void runRound(Consumer<Collection<View>> then) {
    Round round = new Round(then);
    current = round;
    round.wave(() -> {});
    if (node.config.since5()) {
      node.context.after(roundNanos / 3, "second wave", () -> round.wave(() -> {}));
      node.context.after(roundNanos / 3 * 2, "third wave", () -> round.wave(() -> {}));
      node.context.after(roundNanos, "ping_timeout", round::end);
    } else {
      node.context.after(roundNanos / 2, "second wave", () -> round.wave(() -> {}));
      node.context.after(roundNanos, "third wave", round::lastWave);
    }
  }

  /** Any node, whatever its role, keeps a pinger's view for two rounds and tells all it has. */
  void onPing(Channel from, Ping ping) {
    long keptNanos = 2 * node.cluster.settings(ping.view().node().address()).get(Zen.PING_TIMEOUT);
    cache.removeIf(cached -> ping.view().supersedes(cached.view()));
    cache.add(new Cached(ping.view(), node.context.nowNanos() + keptNanos));
    if (current != null && node.config.since5()) {
      current.collect(List.of(ping.view()));
    }
    List<View> views = cachedViews();
    views.add(ownView());
    from.send(new PingReply(ping.call(), views));
  }

  View ownView() {
    ClusterState state = node.state();
    boolean joinedOnce = state.version() != ClusterState.UNPUBLISHED;
    long version = state.metadata() == null ? ClusterState.UNPUBLISHED : state.version();
    long seniority = node.config.since5() ? version : joinedOnce ? 1 : 0;
    return new View(node.self, state.master(), seniority, ++viewsMade);
  }

  private List<View> cachedViews() {
    long nowNanos = node.context.nowNanos();
    cache.removeIf(cached -> cached.expiresNanos() <= nowNanos);
    List<View> views = new ArrayList<>(cache.size() + 1);
    cache.forEach(cached -> views.add(cached.view()));
    return views;
  }

  /** The seeds, the eligible members and the cached nodes. In 2.4 a seed may come up twice. */
  private Collection<Integer> targets(List<View> cached) {
    Set<Peer> known = new LinkedHashSet<>(node.state().members().eligible());
    cached.forEach(view -> known.add(view.node()));
    Collection<Integer> addresses =
        node.config.since5() ? new LinkedHashSet<>() : new ArrayList<>();
    for (int seed : node.cluster.ids()) {
      if (node.config.seedsDataNodes() || !node.cluster.membership().isObserver(seed)) {
        addresses.add(seed);
      }
    }
    known.forEach(peer -> addresses.add(peer.address()));
    addresses.removeIf(address -> address == node.self.address());
    return addresses;
  }

  private final class Round {
    private final Consumer<Collection<View>> then;
    private final Map<Peer, View> views = new LinkedHashMap<>();
    private final Set<Peer> temporary = new LinkedHashSet<>();

    /** By address. Every reply repeats what the others said, and this spares looking it up. */
    private final @Nullable View[] lastHeard = new View[node.cluster.size()];

    private boolean over;

    Round(Consumer<Collection<View>> then) {
      this.then = then;
    }

    /** In 2.4 the round waits for this wave's replies, so a silent target prolongs it by half. */
    void lastWave() {
      node.context.after(roundNanos / 2, "end of round", this::end);
      wave(this::end);
    }

    void wave(Runnable whenAllEnded) {
      List<View> cached = cachedViews();
      collect(cached); // The real node pings itself to the same effect.
      View own = ownView();
      Collection<Integer> targets = targets(cached);
      Countdown pings = new Countdown(targets.size(), whenAllEnded);
      for (int address : targets) {
        Peer target = route(address);
        node.transport.connect(target, () -> ping(target, own, pings));
      }
    }

    /** A member is reached on its own connection, anyone else on one that ends with the round. */
    private Peer route(int address) {
      Peer member = node.state().members().at(address);
      if (member != null && (!node.config.since5() || node.transport.isConnected(member))) {
        return member;
      }
      Peer stranger = Peer.at(address);
      temporary.add(stranger);
      return stranger;
    }

    private void ping(Peer target, View own, Countdown pings) {
      if (over || !node.transport.isConnected(target)) {
        pings.countDown();
        return;
      }
      node.transport.call(
          target,
          call -> new Ping(call, own),
          roundNanos + roundNanos / 4,
          reply -> {
            if (reply instanceof PingReply answer && !over) {
              collect(answer.views());
            }
            pings.countDown();
          });
    }

    @SuppressWarnings("ReferenceEquality")
    void collect(List<View> heard) {
      for (View view : heard) {
        int index = node.cluster.indexOf(view.node().address());
        if (lastHeard[index] != view && !view.node().equals(node.self)) {
          lastHeard[index] = view;
          views.merge(view.node(), view, (old, other) -> other.supersedes(old) ? other : old);
        }
      }
    }

    void end() {
      if (!over) {
        over = true;
        current = null;
        temporary.forEach(node.transport::disconnect);
        then.accept(views.values());
      }
    }
  }
}
