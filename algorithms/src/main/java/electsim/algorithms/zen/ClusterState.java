package electsim.algorithms.zen;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a master publishes.
 *
 * @param version {@link #UNPUBLISHED} until the process has had a master
 */
record ClusterState(@Nullable Peer master, SortedMap<Integer, Peer> byAddress, long version) {
  static final long UNPUBLISHED = -1;

  /** The state of a process that has just started. */
  static ClusterState alone(Peer self) {
    return new ClusterState(null, Collections.emptySortedMap(), UNPUBLISHED).with(List.of(self));
  }

  Collection<Peer> members() {
    return byAddress.values();
  }

  boolean lists(Peer peer) {
    return peer.equals(byAddress.get(peer.address()));
  }

  boolean isLedBy(Peer peer) {
    return peer.equals(master);
  }

  long eligibleMembers() {
    return members().stream().filter(Peer::eligible).count();
  }

  ClusterState ledBy(@Nullable Peer peer) {
    return new ClusterState(peer, byAddress, version);
  }

  /** A joiner replaces the member that had its address. */
  ClusterState with(Collection<Peer> joiners) {
    SortedMap<Integer, Peer> members = new TreeMap<>(byAddress);
    joiners.forEach(joiner -> members.put(joiner.address(), joiner));
    return new ClusterState(master, Collections.unmodifiableSortedMap(members), version);
  }

  ClusterState without(Collection<Peer> leavers) {
    SortedMap<Integer, Peer> members = new TreeMap<>(byAddress);
    leavers.forEach(leaver -> members.remove(leaver.address(), leaver));
    return new ClusterState(master, Collections.unmodifiableSortedMap(members), version);
  }

  ClusterState next() {
    return new ClusterState(master, byAddress, Math.max(0, version) + 1);
  }

  @Override
  public String toString() {
    return "version " + version + " of " + master + " with " + byAddress.size() + " members";
  }
}
