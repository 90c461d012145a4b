package electsim.core.model;

import static electsim.core.model.InvalidSetting.require;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What clients ask of the cluster, and how.
 *
 * @param demand when requests fall due; null if the clients only hold sessions
 * @param sizeBytes of the data in a write, or in the answer to a read
 */
public record Workload(
    @Nullable Demand demand,
    int sizeBytes,
    Access access,
    Patience patience,
    @Nullable Sessions sessions) {
  public static final int DEFAULT_SIZE_BYTES = 100;
  public static final int MAX_SIZE_BYTES = 1 << 30;
  public static final int MAX_OUTSTANDING = 1_000_000;

  /** Which server a request goes to. */
  public enum Choice {
    /** A random one of those that answer, for each request. */
    ANY,
    /** The one that the last reply named as the leader. */
    LEADER
  }

  /**
   * How clients reach the servers. No fault of the network touches them.
   *
   * @param servers the ids that they know of; empty for all
   * @param site where they stand; empty for no distance from any server
   * @param latency one way, before the distance is added; null for the network's
   */
  public record Access(
      Choice choice, List<Integer> servers, String site, @Nullable Distribution latency) {
    public static final Access DEFAULT = new Access(Choice.ANY, List.of(), "", null);

    public Access {
      servers = servers.stream().distinct().sorted().toList();
    }

    public boolean knows(int id) {
      return servers.isEmpty() || servers.contains(id);
    }
  }

  /**
   * How long clients persist.
   *
   * @param timeoutNanos for the reply to one attempt
   * @param backoffNanos before the first retry; it doubles with each, up to the timeout
   * @param maxOutstanding a request that falls due while so many are open fails at once
   */
  public record Patience(long timeoutNanos, int retries, long backoffNanos, int maxOutstanding) {
    public static final Patience DEFAULT = new Patience(Time.SECOND, 30, Time.millis(20), 10_000);
    public static final int MAX_RETRIES = 1_000_000;

    public Patience {
      require(
          timeoutNanos > 0 && timeoutNanos <= Time.LIMIT,
          "timeout",
          "must be above zero and at most a year");
      require(retries >= 0 && retries <= MAX_RETRIES, "retries", "must be from 0 to 1,000,000");
      require(
          backoffNanos > 0 && backoffNanos <= Time.LIMIT,
          "backoff",
          "must be above zero and at most a year");
      require(
          maxOutstanding > 0 && maxOutstanding <= MAX_OUTSTANDING,
          "maxOutstanding",
          "must be from 1 to 1,000,000");
    }
  }

  /**
   * Clients that each keep a session and hold a lock with it, where the algorithm has sessions.
   *
   * @param timeoutNanos what they ask for; a server may grant another
   * @param watch whether each also watches the data that writes change, and reads it at each event
   */
  public record Sessions(int count, long timeoutNanos, boolean watch) {
    public static final int MAX_COUNT = 100_000;

    public Sessions {
      require(count > 0 && count <= MAX_COUNT, "count", "must be from 1 to 100,000");
      require(
          timeoutNanos > 0 && timeoutNanos <= Time.HOUR,
          "timeout",
          "must be above zero and at most an hour");
    }
  }

  public Workload {
    require(
        demand != null || sessions != null,
        "writesPerSecond",
        "must be above 0 unless there are readsPerSecond, clients or sessions; for an idle"
            + " cluster, set the workload to \"none\"");
    require(sizeBytes >= 0 && sizeBytes <= MAX_SIZE_BYTES, "size", "must be at most 1GiB");
    if (demand instanceof Demand.ClosedLoop loop) {
      require(
          loop.clients() <= patience.maxOutstanding(),
          "clients",
          "is above maxOutstanding; raise that to " + loop.clients());
    }
  }

  /** Writes at a fixed rate. */
  public static Workload writes(double perSecond) {
    return of(new Demand.OpenLoop(perSecond, 0, Demand.Arrivals.FIXED));
  }

  public static Workload of(Demand demand) {
    return new Workload(demand, DEFAULT_SIZE_BYTES, Access.DEFAULT, Patience.DEFAULT, null);
  }

  public static Workload of(Sessions sessions) {
    return new Workload(null, DEFAULT_SIZE_BYTES, Access.DEFAULT, Patience.DEFAULT, sessions);
  }

  public Workload withSize(int bytes) {
    return new Workload(demand, bytes, access, patience, sessions);
  }

  public Workload with(Access other) {
    return new Workload(demand, sizeBytes, other, patience, sessions);
  }

  public Workload with(Patience other) {
    return new Workload(demand, sizeBytes, access, other, sessions);
  }

  public Workload with(Sessions other) {
    return new Workload(demand, sizeBytes, access, patience, other);
  }

  public boolean hasWrites() {
    return demand != null && demand.hasWrites();
  }

  /** Throws unless the servers and the site that it names exist, and time can pass. */
  void requireFits(List<Member> members, Network network) {
    if (demand instanceof Demand.ClosedLoop loop && loop.thinkTime().isZero()) {
      require(
          requestsTakeTime(members, network),
          "clients",
          "would make endless requests in one instant, since nothing takes time; give a thinkTime,"
              + " a latency or host.processing");
    }
    for (int id : access.servers()) {
      require(
          members.stream().anyMatch(member -> member.id() == id),
          "servers",
          "names node " + id + ", which is not in nodes");
    }
    if (!access.site().isEmpty()) {
      require(
          !network.rttNanos().isEmpty(),
          "site",
          "needs round trips between sites in network.rtt; or give the clients a latency");
      try {
        members.forEach(member -> network.distanceNanos(access.site(), member.site()));
      } catch (InvalidSetting missing) {
        throw new InvalidSetting("site", "does not suit network.rtt, which " + missing.problem());
      }
    }
  }

  private boolean requestsTakeTime(List<Member> members, Network network) {
    return !network.latency().isZero()
        || !network.rttNanos().isEmpty()
        || network.bytesPerSecond() > 0
        || (access.latency() != null && !access.latency().isZero())
        || members.stream()
            .map(Member::host)
            .anyMatch(
                host -> !host.processing().isZero() || (hasWrites() && !host.fsync().isZero()));
  }
}
