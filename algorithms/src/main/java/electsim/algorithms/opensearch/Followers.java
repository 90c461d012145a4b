package electsim.algorithms.opensearch;

import electsim.algorithms.elastic.Members;
import electsim.algorithms.elastic.Peer;
import electsim.algorithms.opensearch.Messages.FollowerCheck;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;

/** A leader's watch on the members of its last publication: their checks, and how far they lag. */
final class Followers {
  private static final class Follower {
    final Check check;
    boolean faulty;
    long appliedVersion;

    Follower(Check check) {
      this.check = check;
    }
  }

  private final Coordinator node;
  private final BiConsumer<Peer, String> onFailure;
  private final Map<Peer, Follower> followers = new LinkedHashMap<>();

  Followers(Coordinator node, BiConsumer<Peer, String> onFailure) {
    this.node = node;
    this.onFailure = onFailure;
  }

  /** Checks the members of a state that is about to be published, and no others. */
  void watch(Members members) {
    for (Peer peer : List.copyOf(followers.keySet())) {
      if (!members.contains(peer)) {
        Objects.requireNonNull(followers.remove(peer)).check.stop();
      }
    }
    for (Peer member : members) {
      if (!member.equals(node.self)) {
        followers.computeIfAbsent(member, this::startChecking);
      }
    }
  }

  private Follower startChecking(Peer member) {
    long term = node.store.term();
    Check check =
        new Check(
            node,
            node.config.followerCheck(),
            member,
            call -> new FollowerCheck(call, node.self, term),
            reason -> {
              Objects.requireNonNull(followers.get(member)).faulty = true;
              onFailure.accept(member, reason);
            });
    check.send();
    return new Follower(check);
  }

  void stop() {
    followers.values().forEach(follower -> follower.check.stop());
    followers.clear();
  }

  boolean contains(Peer peer) {
    return followers.containsKey(peer);
  }

  boolean isFaulty(Peer peer) {
    Follower follower = followers.get(peer);
    return follower != null && follower.faulty;
  }

  void onDisconnect(Peer peer) {
    Follower follower = followers.get(peer);
    if (follower != null) {
      follower.check.onDisconnect(peer);
    }
  }

  void onApplied(Peer peer, long version) {
    Follower follower = followers.get(peer);
    if (follower != null) {
      follower.appliedVersion = Math.max(follower.appliedVersion, version);
    }
  }

  /** Gives those who had not applied a version when its publication ended some more time. */
  void awaitLaggards(long version) {
    followers.forEach(
        (peer, follower) -> {
          if (follower.appliedVersion < version) {
            node.context.after(
                node.config.lagTimeoutNanos(),
                "follower_lag.timeout",
                () -> node.store.locked(() -> failIfLagging(peer, follower, version)));
          }
        });
  }

  private void failIfLagging(Peer peer, Follower follower, long version) {
    if (follower.equals(followers.get(peer)) && follower.appliedVersion < version) {
      onFailure.accept(peer, "lagging");
    }
  }
}
