package electsim.core.api;

import electsim.core.model.AdminRequest;
import electsim.core.model.Time;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An algorithm fitted to a cluster. It is immutable: all trials and threads share it. */
public interface Protocol {
  /** Which sets of the first voters a leader needs behind it to serve. */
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

  /** That period under a leader with settings of its own. Time zero is a random point of one. */
  default long heartbeatNanos(int leader) {
    return heartbeatNanos();
  }

  /** About how long a silent leader goes unnoticed. It sets the pace of random fault schedules. */
  long detectionNanos();

  /** How long a cluster with a new leader must run to be like one that has long been settled. */
  default long settlingNanos() {
    return detectionNanos();
  }

  /** Starts a process, for the first time or again, from what is on its disk. */
  Node boot(Context context);

  /**
   * Constructs a node as it would be long after an election, and makes its reports. This only saves
   * time: with the default, null, a stable start boots the nodes and lets them elect.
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
