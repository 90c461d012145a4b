package electsim.core.api;

import electsim.core.model.InvalidSetting;
import electsim.core.model.Member;
import electsim.core.model.Network;
import electsim.core.model.Setup;
import electsim.core.model.Workload;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What an algorithm is configured with: the fixed pool of machines, spares included, and the
 * settings of each. Who is a member may change; each node holds its own {@link Membership}.
 */
public final class Cluster {
  private final List<Member> members;
  private final Network network;
  private final Workload.@Nullable Sessions sessions;
  private final int[] ids;
  private final Membership membership;
  private final int[] indexById;
  private final Settings common;
  private final Map<Integer, Settings> own;

  /**
   * Describes the cluster of a setup.
   *
   * @param own the whole settings of those nodes that differ from the common ones, by id
   */
  public Cluster(Setup setup, Settings common, Map<Integer, Settings> own) {
    this.members = setup.members();
    this.network = setup.network();
    this.sessions = setup.sessions();
    this.common = common;
    this.own = Map.copyOf(own);
    this.ids = members.stream().mapToInt(Member::id).toArray();
    this.membership = Membership.of(members);
    this.indexById = new int[ids[ids.length - 1] + 1];
    Arrays.fill(indexById, -1);
    for (int index = 0; index < ids.length; index++) {
      indexById[ids[index]] = index;
    }
  }

  /** The ids of all machines, ascending. The array is shared: do not change it. */
  public int[] ids() {
    return ids;
  }

  /** The membership with which a trial begins. It decides by a majority. */
  public Membership membership() {
    return membership;
  }

  /** The ids of the first voters, ascending. The array is shared: do not change it. */
  public int[] voters() {
    return membership.voters();
  }

  /** The number of machines, including observers and spares. */
  public int size() {
    return ids.length;
  }

  /** A node's place in {@link #ids}, for arrays with an element per node. Ids may have gaps. */
  public int indexOf(int id) {
    return indexById[id];
  }

  /** Whether a node is one of the first voters. */
  public boolean isVoter(int id) {
    return membership.isVoter(id);
  }

  /** The settings that nodes share. */
  public Settings settings() {
    return common;
  }

  /** A node's settings: the common ones with its own in their place. */
  public Settings settings(int id) {
    return own.getOrDefault(id, common);
  }

  /** Reads each node's settings, in the order of {@link #ids}. */
  public <T> List<T> perNode(Function<Settings, T> reader) {
    return Arrays.stream(ids).mapToObj(this::settings).map(reader).toList();
  }

  /** The sessions that the workload asks for, if any. */
  public Workload.@Nullable Sessions sessions() {
    return sessions;
  }

  /** The least number that is more than half of the first voters. */
  public int majority() {
    return membership.majority();
  }

  /** The number of voters that a setting such as {@link Quorum#SIZE} gives, or else a majority. */
  public int quorumSize(Setting<Integer> setting) {
    int size = common.find(setting).orElse(majority());
    InvalidSetting.require(
        size <= voters().length,
        setting.name(),
        "is above the number of voters; use at most " + voters().length);
    return size;
  }

  /** The warning for a quorum of this size, if it is no majority. */
  public Optional<String> quorumWarning(int size) {
    return size >= majority()
        ? Optional.empty()
        : Optional.of(
            "A quorum of %s is no majority of %s voters: two leaders can serve at once."
                .formatted(size, voters().length));
  }

  /** The median round trip between two nodes, as an operator would know it from ping. */
  public long roundTripNanos(int from, int to) {
    return roundTripNanos(members.get(indexOf(from)).site(), members.get(indexOf(to)).site());
  }

  /** The longest median round trip between any two nodes. */
  public long longestRoundTripNanos() {
    List<String> sites = members.stream().map(Member::site).distinct().toList();
    return sites.stream()
        .flatMapToLong(from -> sites.stream().mapToLong(to -> roundTripNanos(from, to)))
        .max()
        .orElseThrow();
  }

  /** The median fsync of the slowest disk. */
  public long longestFsyncNanos() {
    return members.stream().mapToLong(m -> m.host().fsync().medianNanos()).max().orElseThrow();
  }

  /** The longest median time that any host takes to handle a packet. */
  public long longestProcessingNanos() {
    return members.stream().mapToLong(m -> m.host().processing().medianNanos()).max().orElseThrow();
  }

  /** How much each host can send in a second; infinite if there is no limit. */
  public double bytesPerSecond() {
    return network.bytesPerSecond() > 0 ? network.bytesPerSecond() : Double.POSITIVE_INFINITY;
  }

  /** Whether the network loses packets when there is no fault. */
  public boolean losesPackets() {
    return network.loss() > 0;
  }

  private long roundTripNanos(String from, String to) {
    return 2 * network.latency().medianNanos()
        + network.distanceNanos(from, to)
        + network.distanceNanos(to, from);
  }
}
