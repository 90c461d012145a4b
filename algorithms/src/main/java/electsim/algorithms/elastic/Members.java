package electsim.algorithms.elastic;

import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The processes that a cluster state lists, at most one at each address. It is immutable. */
public final class Members implements Iterable<Peer> {
  private final SortedMap<Integer, Peer> byAddress;

  private Members(SortedMap<Integer, Peer> byAddress) {
    this.byAddress = byAddress;
  }

  public static Members of(Collection<Peer> peers) {
    return new Members(Collections.emptySortedMap()).with(peers);
  }

  public int size() {
    return byAddress.size();
  }

  public @Nullable Peer at(int address) {
    return byAddress.get(address);
  }

  public boolean contains(Peer peer) {
    return peer.equals(at(peer.address()));
  }

  public List<Peer> eligible() {
    return stream().filter(Peer::eligible).toList();
  }

  /** A joiner replaces the member that had its address. */
  public Members with(Collection<Peer> joiners) {
    SortedMap<Integer, Peer> members = new TreeMap<>(byAddress);
    joiners.forEach(joiner -> members.put(joiner.address(), joiner));
    return new Members(members);
  }

  public Members without(Collection<Peer> leavers) {
    SortedMap<Integer, Peer> members = new TreeMap<>(byAddress);
    leavers.forEach(leaver -> members.remove(leaver.address(), leaver));
    return new Members(members);
  }

  public Stream<Peer> stream() {
    return byAddress.values().stream();
  }

  @Override
  public Iterator<Peer> iterator() {
    return byAddress.values().iterator();
  }
}
