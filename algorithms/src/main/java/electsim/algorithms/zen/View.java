package electsim.algorithms.zen;

import electsim.algorithms.elastic.Peer;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a node said of itself in a ping or a reply.
 *
 * @param seniority what outranks the id: in 2.4, 1 once the process has had a master and 0 before;
 *     from 5.x on, its state's version, once that is recovered
 * @param number rises with each view that the node makes
 */
record View(Peer node, @Nullable Peer master, long seniority, long number) {
  private static final Comparator<View> BEST_FIRST =
      Comparator.comparingLong(View::seniority)
          .reversed()
          .thenComparing(View::node, Peer.LOWEST_ID);

  boolean supersedes(View other) {
    return node.startId() == other.node.startId() && number >= other.number;
  }

  /**
   * Whom a round's views point to. One report of a master is enough, even a stale or second-hand
   * one. Otherwise it is the best of the eligible nodes, if there are enough of them.
   *
   * @param views those of other nodes, and the picker's own without a master
   */
  static Optional<Peer> pickMaster(Peer picker, Collection<View> views, int minimumMasterNodes) {
    Optional<Peer> named =
        views.stream()
            .flatMap(view -> Optional.ofNullable(view.master).stream())
            .filter(master -> !master.equals(picker))
            .min(Peer.LOWEST_ID);
    if (named.isPresent()) {
      return named;
    }
    List<View> candidates = views.stream().filter(view -> view.node.eligible()).toList();
    return candidates.size() < minimumMasterNodes
        ? Optional.empty()
        : candidates.stream().min(BEST_FIRST).map(View::node);
  }

  View withoutMaster() {
    return new View(node, null, seniority, number);
  }

  @Override
  public String toString() {
    return node + (master == null ? " without master" : " under " + master);
  }
}
