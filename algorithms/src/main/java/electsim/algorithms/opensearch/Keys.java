package electsim.algorithms.opensearch;

import electsim.algorithms.elastic.AdoptionLag;
import electsim.core.api.Setting;
import electsim.core.model.Time;
import java.util.stream.Stream;

/**
 * The settings that both products have, with OpenSearch's defaults and limits. They have their real
 * names, less the prefix {@code cluster.}.
 */
final class Keys {
  static final Setting<Long> INITIAL_TIMEOUT =
      time("election.initial_timeout", 100, "Longest wait before the first attempt at an election")
          .range(Time.MILLISECOND, 10 * Time.SECOND);
  static final Setting<Long> BACK_OFF_TIME =
      time("election.back_off_time", 100, "Added to that longest wait at each further attempt")
          .range(Time.MILLISECOND, Time.MINUTE);
  static final Setting<Long> MAX_TIMEOUT =
      time("election.max_timeout", 10_000, "Cap on that longest wait")
          .range(200 * Time.MILLISECOND, 5 * Time.MINUTE);
  static final Setting<Long> DURATION =
      time("election.duration", 500, "Time that an attempt is given before the wait for the next")
          .range(Time.MILLISECOND, 5 * Time.MINUTE);

  /** The three settings of one of the two checks. */
  record CheckKeys(Setting<Long> interval, Setting<Long> timeout, Setting<Integer> retryCount) {
    static CheckKeys of(String checked, double mostTimeoutNanos) {
      String prefix = "fault_detection." + checked + "_check.";
      return new CheckKeys(
          time(
                  prefix + "interval",
                  1000,
                  "From the end of one check of a " + checked + " to the next")
              .range(100 * Time.MILLISECOND, Time.LIMIT),
          time(prefix + "timeout", 10_000, "Wait for the " + checked + "'s reply")
              .range(Time.MILLISECOND, mostTimeoutNanos),
          Setting.integer(prefix + "retry_count", 3, "Failed checks in a row that mean failure"));
    }
  }

  static final CheckKeys LEADER_CHECK = CheckKeys.of("leader", Time.MINUTE);
  static final CheckKeys FOLLOWER_CHECK = CheckKeys.of("follower", 150 * Time.SECOND);
  static final Setting<Long> PUBLISH_TIMEOUT =
      time("publish.timeout", 30_000, "Wait for all members to apply a state");
  static final Setting<Long> LAG_TIMEOUT =
      time("follower_lag.timeout", 90_000, "Further wait before a lagging member is removed");
  static final Setting<Boolean> AUTO_SHRINK =
      Setting.flag(
              "auto_shrink_voting_configuration",
              true,
              "Take failed nodes out of the vote, down to 3")
          .clusterWide();
  static final Setting<Long> RECONNECT_INTERVAL =
      time(
          "nodes.reconnect_interval",
          10_000,
          "Time between dials to members that are not connected");
  static final Setting<Long> FIND_PEERS_INTERVAL =
      time("discovery.find_peers_interval", 1000, "Time between a candidate's searches for peers");
  static final Setting<Long> REQUEST_PEERS_TIMEOUT =
      time("discovery.request_peers_timeout", 3000, "Wait for a peer to name its leader and peers");
  static final Setting<Long> PROBE_CONNECT_TIMEOUT =
      time("discovery.probe.connect_timeout", 3000, "Wait for a probe's dial");
  static final Setting<Long> PROBE_HANDSHAKE_TIMEOUT =
      time("discovery.probe.handshake_timeout", 1000, "Wait for each of a probe's two handshakes");
  static final Setting<Long> CONNECT_TIMEOUT =
      time("transport.connect_timeout", 30_000, "Wait for any other dial, and for its handshakes");

  private Keys() {}

  /** The common settings, followed by a product's own and the overheads. */
  static Stream<Setting<?>> followedBy(Setting<?>... own) {
    Stream<Setting<?>> common =
        Stream.of(
            INITIAL_TIMEOUT,
            BACK_OFF_TIME,
            MAX_TIMEOUT,
            DURATION,
            LEADER_CHECK.interval(),
            LEADER_CHECK.timeout(),
            LEADER_CHECK.retryCount(),
            FOLLOWER_CHECK.interval(),
            FOLLOWER_CHECK.timeout(),
            FOLLOWER_CHECK.retryCount(),
            PUBLISH_TIMEOUT,
            LAG_TIMEOUT,
            AUTO_SHRINK,
            RECONNECT_INTERVAL,
            FIND_PEERS_INTERVAL,
            REQUEST_PEERS_TIMEOUT,
            PROBE_CONNECT_TIMEOUT,
            PROBE_HANDSHAKE_TIMEOUT,
            CONNECT_TIMEOUT);
    return Stream.of(
            common, Stream.of(own), Overheads.SETTINGS.stream(), Stream.of(AdoptionLag.SETTING))
        .flatMap(settings -> settings);
  }

  /** A time of at least the one millisecond in which the real settings count. */
  static Setting<Long> time(String name, long defaultMillis, String description) {
    return Setting.time(name, defaultMillis * Time.MILLISECOND, description)
        .range(Time.MILLISECOND, Time.LIMIT);
  }
}
