package electsim.algorithms.kraft;

import electsim.core.api.Setting;
import electsim.core.api.Settings;
import electsim.core.api.Tuning;
import electsim.core.model.Time;
import java.util.List;
import java.util.Map;

/** Tunes the fetch timeout, the election timeout, and the no-ops that keep followers fed. */
final class KRaftTuning implements Tuning {
  /** No shorter than the default linger: what more no-ops cost real brokers is not simulated. */
  private static final long LEAST_NO_OP_INTERVAL_NANOS = Time.millis(50);

  private static final long LEAST_ELECTION_TIMEOUT_NANOS = Time.millis(20);

  @Override
  public long timeoutNanos(Settings settings) {
    return settings.get(KRaft.FETCH_TIMEOUT);
  }

  @Override
  public long shortestNanos() {
    return 2 * LEAST_NO_OP_INTERVAL_NANOS;
  }

  @Override
  public long longestNanos() {
    return Time.MINUTE;
  }

  @Override
  public List<Dial> dials() {
    return List.of(
        new Dial("no-ops in a fetch timeout", List.of(2, 4, 8)),
        new Dial("election timeouts in a fetch timeout", List.of(1, 2, 4, 10, 20)));
  }

  @Override
  public Map<String, Object> settings(Settings present, long timeoutNanos, List<Integer> dials) {
    long noOpNanos = Tuning.part(timeoutNanos, dials.get(0), LEAST_NO_OP_INTERVAL_NANOS);
    return Map.of(
        KRaft.FETCH_TIMEOUT.name(),
        Tuning.part(timeoutNanos, 1, shortestNanos()),
        KRaft.ELECTION_TIMEOUT.name(),
        Tuning.part(timeoutNanos, dials.get(1), LEAST_ELECTION_TIMEOUT_NANOS),
        KRaft.MAX_IDLE_INTERVAL.name(),
        Math.min(noOpNanos, Config.FETCH_MAX_WAIT_NANOS));
  }

  @Override
  public List<String> rules() {
    return List.of(
        "KRaft has no heartbeat setting. A leader holds a fetch for up to 500 ms, so a short fetch"
            + " timeout needs more frequent no-op records. They are kept 50 to 500 ms apart, and"
            + " every broker fetches each of them.",
        "Give every controller the same values.");
  }

  @Override
  public String file() {
    return "the controllers' properties file";
  }

  @Override
  public List<String> lines(Settings tuned) {
    return List.of(
        "controller.quorum." + line(tuned, KRaft.FETCH_TIMEOUT),
        "controller.quorum." + line(tuned, KRaft.ELECTION_TIMEOUT),
        line(tuned, KRaft.MAX_IDLE_INTERVAL));
  }

  private static String line(Settings tuned, Setting<Long> setting) {
    return setting.name() + "=" + tuned.get(setting) / Time.MILLISECOND;
  }
}
