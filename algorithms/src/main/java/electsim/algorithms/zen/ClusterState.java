package electsim.algorithms.zen;

import electsim.algorithms.elastic.Members;
import electsim.algorithms.elastic.Peer;
import electsim.core.api.Log;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a master publishes.
 *
 * @param version {@link #UNPUBLISHED} until the process has had a master
 * @param metadata the clients' writes, whose last term is the metadata's own version. It is null
 *     until a master has recovered it from the disks
 */
record ClusterState(@Nullable Peer master, Members members, long version, @Nullable Log metadata) {
  static final long UNPUBLISHED = -1;

  /** The state of a process that has just started. */
  static ClusterState alone(Peer self) {
    return new ClusterState(null, Members.of(List.of(self)), UNPUBLISHED, null);
  }

  boolean lists(Peer peer) {
    return members.contains(peer);
  }

  boolean isLedBy(Peer peer) {
    return peer.equals(master);
  }

  int eligibleMembers() {
    return members.eligible().size();
  }

  ClusterState ledBy(@Nullable Peer peer) {
    return new ClusterState(peer, members, version, metadata);
  }

  ClusterState with(Collection<Peer> joiners) {
    return new ClusterState(master, members.with(joiners), version, metadata);
  }

  ClusterState without(Collection<Peer> leavers) {
    return new ClusterState(master, members.without(leavers), version, metadata);
  }

  ClusterState holding(Log newMetadata) {
    return new ClusterState(master, members, version, newMetadata);
  }

  ClusterState next() {
    return new ClusterState(master, members, Math.max(0, version) + 1, metadata);
  }

  @Override
  public String toString() {
    String writes =
        metadata == null
            ? ", not recovered"
            : metadata.length() == 0 ? "" : " and " + metadata.length() + " writes";
    return "version " + version + " of " + master + " with " + members.size() + " members" + writes;
  }
}
