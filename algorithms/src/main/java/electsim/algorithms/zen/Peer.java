package electsim.algorithms.zen;

import java.util.Comparator;
import java.util.HexFormat;

/**
 * One run of a node's process, as others know it.
 *
 * @param address the node's number in the scenario
 * @param id random, and what ranks it. In 2.4 each start draws a new one
 * @param startId new at each start, so that a restarted node is a stranger in every version
 */
record Peer(int address, boolean eligible, long id, long startId) {
  static final Comparator<Peer> LOWEST_ID = (a, b) -> Long.compareUnsigned(a.id, b.id);

  /** Whoever listens at an address. */
  static Peer at(int address) {
    return new Peer(address, false, 0, 0);
  }

  /** The address and the first digits of the id. */
  @Override
  public String toString() {
    return address + "#" + HexFormat.of().toHexDigits(id).substring(0, 6);
  }
}
