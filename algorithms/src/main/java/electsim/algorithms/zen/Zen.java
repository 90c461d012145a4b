package electsim.algorithms.zen;

import electsim.algorithms.elastic.AdoptionLag;
import electsim.core.api.Algorithm;
import electsim.core.api.Cluster;
import electsim.core.api.Protocol;
import electsim.core.api.Setting;
import electsim.core.api.Tuning;
import electsim.core.model.Time;
import java.util.List;
import java.util.Optional;

/** Elasticsearch's Zen. Settings have their real names, less the prefix {@code discovery.zen.}. */
public final class Zen implements Algorithm {
  static final Setting<String> VERSION =
      Setting.version(
              "2.4",
              List.of("1.x", "2.x", "5.x", "6.x"),
              "Elasticsearch's version, such as 6.8.23. For 7 or later, use the type elasticsearch")
          .clusterWide();
  static final Setting<Long> PING_TIMEOUT =
      Setting.time("ping_timeout", Time.seconds(3), "Length of a ping round");
  static final Setting<Integer> MINIMUM_MASTER_NODES =
      Setting.integer(
              "minimum_master_nodes",
              1,
              "Eligible nodes that a master needs; -1 and 0 act as 1. Default: a majority")
          .range(-1, 1_000_000)
          .withoutDefault()
          .clusterWide();
  static final Setting<Long> FD_INTERVAL =
      Setting.time(
          "fd.ping_interval", Time.SECOND, "From a fault-detection reply to the next ping");
  static final Setting<Long> FD_TIMEOUT =
      Setting.time("fd.ping_timeout", Time.seconds(30), "Wait for a fault-detection reply");
  static final Setting<Integer> FD_RETRIES =
      Setting.integer("fd.ping_retries", 3, "Failed pings in a row that mean failure");
  static final Setting<Boolean> FD_RECONNECT =
      Setting.flag(
          "fd.connect_on_network_disconnect", false, "Dial once more before declaring failure");
  static final Setting<Long> JOIN_TIMEOUT =
      Setting.time("join_timeout", 1, "Wait for the reply to a join. Default: 20 x ping_timeout")
          .withoutDefault();
  static final Setting<Integer> JOIN_ATTEMPTS =
      Setting.integer("join_retry_attempts", 3, "Tries of a join refused as not master (5.x, 6.x)");
  static final Setting<Long> JOIN_RETRY_DELAY =
      Setting.time("join_retry_delay", Time.millis(100), "Time between those tries").orZero();
  static final Setting<Long> WAIT_FOR_JOINS =
      Setting.time(
              "master_election.wait_for_joins_timeout",
              1,
              "Wait of a node that picked itself. Default: join_timeout / 2")
          .withoutDefault();
  static final Setting<Boolean> FILTER_DATA =
      Setting.flag("master_election.filter_data", false, "Ignore data-only nodes' views (2.x)");
  static final Setting<Boolean> IGNORE_NON_MASTERS =
      Setting.flag(
          "master_election.ignore_non_master_pings",
          false,
          "Ignore data-only nodes' views (5.x, 6.x)");
  static final Setting<Long> PUBLISH_TIMEOUT =
      Setting.time("publish_timeout", Time.seconds(30), "Wait for all members to apply a state")
          .orZero();
  static final Setting<Long> COMMIT_TIMEOUT =
      Setting.time(
              "commit_timeout",
              1,
              "Wait for a quorum to receive a state (5.x, 6.x). Default: publish_timeout")
          .withoutDefault();
  static final Setting<Integer> MAX_RIVAL_PINGS =
      Setting.integer(
          "max_pings_from_another_master", 3, "Pings from a rival before a master confronts it");
  static final Setting<Boolean> SEND_LEAVE =
      Setting.flag("send_leave_request", true, "Announce a clean shutdown");
  static final Setting<String> NO_MASTER_BLOCK =
      Setting.choice(
          "no_master_block", List.of("write", "all"), "What a node without a master refuses");
  static final Setting<String> SEEDS =
      Setting.choice(
          "ping.unicast.hosts",
          List.of("all", "voters"),
          "The seed list: every node, or the master-eligible ones");
  static final Setting<Long> CONNECT_TIMEOUT =
      Setting.time("transport.tcp.connect_timeout", Time.seconds(30), "Wait for a dial");

  @Override
  public String type() {
    return "zen";
  }

  @Override
  public String summary() {
    return "Elasticsearch's ZenDiscovery (2.4, 5.x and 6.x): ping rounds, then joins as votes";
  }

  @Override
  public List<Setting<?>> settings() {
    return List.of(
        VERSION,
        PING_TIMEOUT,
        MINIMUM_MASTER_NODES,
        FD_INTERVAL,
        FD_TIMEOUT,
        FD_RETRIES,
        FD_RECONNECT,
        JOIN_TIMEOUT,
        JOIN_ATTEMPTS,
        JOIN_RETRY_DELAY,
        WAIT_FOR_JOINS,
        FILTER_DATA,
        IGNORE_NON_MASTERS,
        PUBLISH_TIMEOUT,
        COMMIT_TIMEOUT,
        MAX_RIVAL_PINGS,
        SEND_LEAVE,
        NO_MASTER_BLOCK,
        SEEDS,
        CONNECT_TIMEOUT,
        AdoptionLag.SETTING);
  }

  /** Every reply to a ping lists every searching node, so the work grows with the cube. */
  @Override
  public int maxNodes() {
    return 400;
  }

  @Override
  public Optional<Tuning> tuning() {
    return Optional.of(new ZenTuning());
  }

  @Override
  public Protocol configure(Cluster cluster) {
    return new ZenProtocol(cluster);
  }
}
