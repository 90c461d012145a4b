package electsim.algorithms.elastic;

import java.util.Comparator;
import java.util.HexFormat;

/**
 * One run of a node's process, as others know it.
 *
 * @param address the node's number in the scenario
 * @param id random, and kept on its disk, except in Elasticsearch 2.4. It is what ranks it
 * @param startId new at each start, so that a restarted node is a stranger in every version
 */
public record Peer(int address, boolean eligible, long id, long startId) {
  public static final Comparator<Peer> LOWEST_ID = (a, b) -> Long.compareUnsigned(a.id, b.id);

  /** Whoever listens at an address. */
  public static Peer at(int address) {
    return new Peer(address, false, 0, 0);
  }

  /** The address and the first digits of the id. */
  @Override
  public String toString() {
    return address + "#" + HexFormat.of().toHexDigits(id).substring(0, 6);
  }
}
