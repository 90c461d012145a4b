package electsim.algorithms.opensearch;

import electsim.core.api.Setting;
import electsim.core.api.Settings;
import electsim.core.api.Tuning;
import electsim.core.model.Time;
import java.util.List;
import java.util.Map;

/**
 * Tunes the followers' check of their leader.
 *
 * @param file the name of the product's configuration file
 */
record CoordinationTuning(String file) implements Tuning {
  private static final Keys.CheckKeys CHECK = Keys.LEADER_CHECK;

  @Override
  public long timeoutNanos(Settings settings) {
    return Config.Checking.of(settings, CHECK).silenceNanos();
  }

  @Override
  public long shortestNanos() {
    return Time.SECOND;
  }

  @Override
  public long longestNanos() {
    return 3 * Time.MINUTE;
  }

  @Override
  public List<Dial> dials() {
    return List.of(new Dial("intervals in a timeout", List.of(10, 32, 100)));
  }

  @Override
  public Map<String, Object> settings(Settings present, long timeoutNanos, List<Integer> dials) {
    int retries = present.get(CHECK.retryCount());
    long intervalNanos = Tuning.part(timeoutNanos, dials.get(0), (long) CHECK.interval().min());
    long waitingNanos = Math.max(0, timeoutNanos - (retries - 1) * intervalNanos);
    long eachNanos = Tuning.part(waitingNanos, retries, Time.MILLISECOND);
    return Map.of(
        CHECK.interval().name(),
        intervalNanos,
        CHECK.timeout().name(),
        Math.min(eachNanos, (long) CHECK.timeout().max()),
        CHECK.retryCount().name(),
        retries);
  }

  @Override
  public List<String> rules() {
    return List.of(
        "A follower gives up a silent leader after retry_count timeouts and the intervals between"
            + " them. Checks are kept at least 100 ms apart, and each timeout within 60 s.",
        "A new leader applies its first state only after cluster.publish.timeout if the old one is"
            + " silent, and removes that one by follower_check. Both stay as they are, since they"
            + " also decide when a slow data node is dropped and its shards move.");
  }

  /** Times are in milliseconds, since no version takes a fraction such as 1.5s. */
  @Override
  public List<String> lines(Settings tuned) {
    return List.of(
        line(CHECK.interval(), tuned.get(CHECK.interval()) / Time.MILLISECOND + "ms"),
        line(CHECK.timeout(), tuned.get(CHECK.timeout()) / Time.MILLISECOND + "ms"),
        line(CHECK.retryCount(), tuned.get(CHECK.retryCount()).toString()));
  }

  private static String line(Setting<?> setting, String value) {
    return "cluster." + setting.name() + ": " + value;
  }
}
