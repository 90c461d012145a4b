package electsim.algorithms.kraft;

import electsim.core.api.Algorithm;
import electsim.core.api.Cluster;
import electsim.core.api.Protocol;
import electsim.core.api.Setting;
import electsim.core.api.Tuning;
import electsim.core.model.Distribution;
import electsim.core.model.Time;
import java.util.List;
import java.util.Optional;

/** The quorum of Kafka's controllers. Its settings are Kafka's, less {@code controller.quorum.}. */
public final class KRaft implements Algorithm {
  static final Setting<String> VERSION =
      Setting.version("4", List.of("3.x", "4.x"), "Kafka's version, such as 3.9.").clusterWide();
  static final Setting<Long> FETCH_TIMEOUT =
      timeout("fetch.timeout.ms", 2000, "A follower stands after so long without a fetch answered");
  static final Setting<Long> ELECTION_TIMEOUT =
      timeout("election.timeout.ms", 1000, "A failed election is retried after once to twice this");
  static final Setting<Long> ELECTION_BACKOFF_MAX =
      Setting.millis(
              "election.backoff.max.ms",
              1000,
              "Staggers the successors of a leader that resigns. Before 4.1, caps a back-off")
          .orZero();
  static final Setting<Long> REQUEST_TIMEOUT =
      timeout("request.timeout.ms", 2000, "A request fails, and its connection closes, after this");
  static final Setting<Long> RETRY_BACKOFF =
      timeout("retry.backoff.ms", 20, "How long a peer is left alone after a failed request");
  static final Setting<Long> APPEND_LINGER =
      Setting.millis("append.linger.ms", 25, "How long the leader gathers writes into a batch")
          .orZero();
  static final Setting<Long> FETCH_MAX_BYTES =
      Setting.bytes(
              "fetch.max.bytes",
              1,
              "The most that a fetch returns. Default: 1MiB; before 4.3, 8MiB")
          .range(1, Integer.MAX_VALUE)
          .withoutDefault();
  static final Setting<Boolean> AUTO_JOIN =
      Setting.flag("auto.join.enable", false, "A controller that is no voter asks to become one");
  static final Setting<Long> MAX_IDLE_INTERVAL =
      Setting.millis("metadata.max.idle.interval.ms", 500, "Time between no-op records; 0 for none")
          .orZero();
  static final Setting<Long> CONNECTION_SETUP_TIMEOUT =
      timeout("socket.connection.setup.timeout.ms", 10_000, "How long a first dial may hang");

  // Overheads of the real process. The first two decide how often votes split.
  static final Setting<Distribution> TIMER_JITTER =
      Setting.distribution(
              "timerJitter",
              new Distribution.Exponential(Time.millis(5)),
              "Overhead. How late the raft thread notices a timeout")
          .orZero();
  static final Setting<Distribution> ELECTION_STEP =
      Setting.overhead(
          "electionStep", 2, 4, "A change of state or the answer to a vote, beside fsyncs");
  static final Setting<Distribution> SHUTDOWN_START =
      Setting.overhead("shutdownStart", 95, 180, "From the signal until a clean stop begins");

  private static Setting<Long> timeout(String name, long defaultMillis, String description) {
    return Setting.millis(name, defaultMillis, description).range(Time.MILLISECOND, Time.LIMIT);
  }

  @Override
  public String type() {
    return "kraft";
  }

  @Override
  public String summary() {
    return "Kafka's KRaft: followers that pull, a fixed fetch timeout, pre-vote and resignation";
  }

  @Override
  public List<Setting<?>> settings() {
    return List.of(
        VERSION,
        FETCH_TIMEOUT,
        ELECTION_TIMEOUT,
        ELECTION_BACKOFF_MAX,
        REQUEST_TIMEOUT,
        RETRY_BACKOFF,
        APPEND_LINGER,
        FETCH_MAX_BYTES,
        AUTO_JOIN,
        MAX_IDLE_INTERVAL,
        CONNECTION_SETUP_TIMEOUT,
        TIMER_JITTER,
        ELECTION_STEP,
        SHUTDOWN_START);
  }

  @Override
  public Optional<Tuning> tuning() {
    return Optional.of(new KRaftTuning());
  }

  @Override
  public Protocol configure(Cluster cluster) {
    return new KRaftProtocol(cluster);
  }
}
