package electsim.core.api;

import electsim.core.model.AdminRequest;
import electsim.core.model.Time;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An algorithm fitted to one cluster: it boots the nodes, and tells electsim what it needs to judge
 * them. Only {@link #boot}, {@link #quorum}, {@link #heartbeatNanos()} and {@link #detectionNanos}
 * have no default. It must be immutable, since all trials and threads share it.
 */
public interface Protocol {
  /**
   * Which sets of voters a leader needs behind it to count as serving, usually {@code
   * Quorum.atLeast(cluster.majority())}. It holds until the leader reports a {@link Membership}.
   */
  Quorum quorum();

  /**
   * Whether a leader commits once a quorum of the others have synced, while its own sync hangs.
   * Such a leader serves on with a held disk. One that syncs in its main loop does not.
   */
  default boolean commitsWithoutLeadersDisk() {
    return false;
  }

  /** The period of the leader's signs of life. */
  long heartbeatNanos();

  /**
   * That period under the given leader, which may have settings of its own. A trial begins at a
   * random point between two heartbeats.
   */
  default long heartbeatNanos(int leader) {
    return heartbeatNanos();
  }

  /**
   * About how long a silent leader goes unnoticed. It sets the scale of the faults that {@code
   * check} draws, and how long a cluster is given to settle and to recover.
   */
  long detectionNanos();

  /** How long a cluster with a new leader must run to be like one that has long been settled. */
  default long settlingNanos() {
    return detectionNanos();
  }

  /**
   * Starts a process, for the first time or after it has died. Read {@link Context#disk} here for
   * what has survived, and start the node's timers.
   */
  Node boot(Context context);

  /**
   * Constructs a node as it would be long after an election, and makes its reports: {@code win} and
   * {@code ready} for the leader, and {@code follow} for the others. This only saves time. With the
   * default, null, a stable start boots the nodes and lets them elect.
   */
  default @Nullable Node settled(Context context, StableStart start) {
    return null;
  }

  /** Who leads a stable start, given the voter that the scenario or chance proposes. */
  default int stableLeader(int proposed) {
    return proposed;
  }

  /** Whether followers copy the leader's writes. If not, an operator waits for none to catch up. */
  default boolean replicates() {
    return true;
  }

  /**
   * How many writes of this size a follower must miss to be sure to come back in a slower way, such
   * as by a snapshot; 0 if there is no such way. That many are simulated before time is skipped.
   */
  default long farBehindEntries(int writeBytes) {
    return 0;
  }

  /** What its nodes take in {@link Node#onAdminRequest}. Other steps are refused before a run. */
  default Set<AdminRequest.Kind> adminRequests() {
    return Set.of();
  }

  /** Whether a spare becomes a member just by being started, without having been added. */
  default boolean joinsByStarting() {
    return !adminRequests().contains(AdminRequest.Kind.ADD_VOTER);
  }

  /**
   * Whether one voter of three or more may safely come back with an empty disk, as it may where it
   * then counts as a new node. {@code check} wipes members of no other protocol.
   */
  default boolean survivesAWipe() {
    return false;
  }

  /** How the connections behind {@link Context#send} behave. */
  default PeerLinks peerLinks() {
    return PeerLinks.of(Time.SECOND, Time.SECOND);
  }

  /** The clients for {@link Cluster#sessions}; null if there are none, or it has no sessions. */
  default @Nullable SessionClients sessionClients() {
    return null;
  }

  /** Settings that are legal but unwise for this cluster, a sentence each. */
  default List<String> warnings() {
    return List.of();
  }
}
