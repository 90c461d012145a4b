package electsim.core.result;

import java.util.List;

/**
 * The messages between nodes in one trial.
 *
 * <p>Types are numbered as a simulator first meets them. So all of its trials agree on the numbers,
 * which makes sums cheap, but two simulators need not, and a type may have a count of zero.
 */
public final class Traffic {
  private final List<String> types;
  private final long[] counts;
  private final long packets;

  /** Takes ownership of {@code counts}: for each type in turn, those sent and those received. */
  public Traffic(List<String> types, long[] counts, long packets) {
    this.types = types;
    this.counts = counts;
    this.packets = packets;
  }

  public List<String> types() {
    return types;
  }

  public long sent(int type) {
    return counts[2 * type];
  }

  public long sent(String type) {
    return types.contains(type) ? sent(types.indexOf(type)) : 0;
  }

  /** How many reached a node that handled them. */
  public long received(int type) {
    return counts[2 * type + 1];
  }

  public long received(String type) {
    return types.contains(type) ? received(types.indexOf(type)) : 0;
  }

  /** All messages sent. */
  public long messages() {
    long sum = 0;
    for (int i = 0; i < counts.length; i += 2) {
      sum += counts[i];
    }
    return sum;
  }

  /** As {@link #messages}, but a batch counts once. TCP's own packets are not counted. */
  public long packets() {
    return packets;
  }
}
