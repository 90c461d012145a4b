package electsim.algorithms.zen;

import electsim.core.api.Setting;
import electsim.core.api.Settings;
import electsim.core.api.Tuning;
import electsim.core.model.Time;
import java.util.List;
import java.util.Map;

/** Tunes Zen's fault detection. */
final class ZenTuning implements Tuning {
  private static final String PREFIX = "discovery.zen.";
  private static final long LEAST_INTERVAL_NANOS = Time.millis(100);

  @Override
  public long timeoutNanos(Settings settings) {
    double silenceNanos = (double) settings.get(Zen.FD_TIMEOUT) * settings.get(Zen.FD_RETRIES);
    return (long) Math.min(Time.LIMIT, silenceNanos);
  }

  /**
   * A master that wakes within a ping round keeps its office, so counting elections alone would
   * favour timeouts at which every pause leaves the followers without a master for that round.
   */
  @Override
  public long shortestNanos() {
    return Time.seconds(3);
  }

  @Override
  public long longestNanos() {
    return 4 * Time.MINUTE;
  }

  @Override
  public List<Dial> dials() {
    return List.of(new Dial("pings in a timeout", List.of(3, 10, 30)));
  }

  @Override
  public Map<String, Object> settings(Settings present, long timeoutNanos, List<Integer> dials) {
    int retries = present.get(Zen.FD_RETRIES);
    return Map.of(
        Zen.FD_INTERVAL.name(),
        Tuning.part(timeoutNanos, dials.get(0), LEAST_INTERVAL_NANOS),
        Zen.FD_TIMEOUT.name(),
        Tuning.part(timeoutNanos, retries, Time.MILLISECOND),
        Zen.FD_RETRIES.name(),
        retries);
  }

  @Override
  public List<String> rules() {
    return List.of(
        "The master drops any node that is silent for fd.ping_timeout x fd.ping_retries, and its"
            + " shards move. That is no election and is not counted, so check that your data nodes"
            + " never pause for so long.",
        "Followers that give up on a paused master spend a ping round without one. If it wakes in"
            + " that round there is no election, and nothing is counted. To avoid those too, add"
            + " one round to this timeout, which is kept at 3 s or more.",
        "ping_timeout, the length of an election's round, stays as it is: a shorter one risks a"
            + " choice made on too few answers. Pings are kept at least 100 ms apart.");
  }

  @Override
  public String file() {
    return "elasticsearch.yml";
  }

  @Override
  public List<String> lines(Settings tuned) {
    return List.of(
        line(tuned, Zen.FD_INTERVAL),
        line(tuned, Zen.FD_TIMEOUT),
        PREFIX + Zen.FD_RETRIES.name() + ": " + tuned.get(Zen.FD_RETRIES));
  }

  /** In milliseconds, since not every version takes a fraction such as 1.5s. */
  private static String line(Settings tuned, Setting<Long> setting) {
    return PREFIX + setting.name() + ": " + tuned.get(setting) / Time.MILLISECOND + "ms";
  }
}
