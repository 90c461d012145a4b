package electsim.algorithms.raft.etcd;

import static electsim.algorithms.raft.etcd.Etcd.ELECTION_TIMEOUT;
import static electsim.algorithms.raft.etcd.Etcd.HEARTBEAT_INTERVAL;

import electsim.core.api.Setting;
import electsim.core.api.Settings;
import electsim.core.api.Tuning;
import electsim.core.model.Time;
import java.util.List;
import java.util.Map;

/** Tunes etcd's heartbeat and election timeout. */
final class EtcdTuning implements Tuning {
  /** Not a rule of etcd's: what faster ticks cost a real server is not simulated. */
  private static final long LEAST_TICK_NANOS = Time.millis(10);

  @Override
  public long timeoutNanos(Settings settings) {
    long tickNanos = settings.get(HEARTBEAT_INTERVAL);
    return settings.get(ELECTION_TIMEOUT) / tickNanos * tickNanos;
  }

  @Override
  public long shortestNanos() {
    return Etcd.MIN_ELECTION_TICKS * LEAST_TICK_NANOS;
  }

  @Override
  public long longestNanos() {
    return Etcd.MAX_TIMEOUT_NANOS;
  }

  @Override
  public List<Dial> dials() {
    return List.of(new Dial("ticks in a timeout", List.of(Etcd.MIN_ELECTION_TICKS, 7, 10, 15, 25)));
  }

  @Override
  public Map<String, Object> settings(Settings present, long timeoutNanos, List<Integer> dials) {
    long tickNanos = Tuning.part(timeoutNanos, dials.get(0), LEAST_TICK_NANOS);
    long ticks = Math.max(Etcd.MIN_ELECTION_TICKS, Math.round((double) timeoutNanos / tickNanos));
    return Map.of(
        HEARTBEAT_INTERVAL.name(),
        tickNanos,
        ELECTION_TIMEOUT.name(),
        Math.min(ticks, Etcd.MAX_TIMEOUT_NANOS / tickNanos) * tickNanos);
  }

  @Override
  public List<String> rules() {
    return List.of(
        "etcd counts election-timeout in whole heartbeats, and refuses fewer than five or more than"
            + " 50 s. Heartbeats are kept at least 10 ms apart.",
        "Give every member the same values. As flags they are --heartbeat-interval and"
            + " --election-timeout; as variables, ETCD_HEARTBEAT_INTERVAL and"
            + " ETCD_ELECTION_TIMEOUT.");
  }

  @Override
  public String file() {
    return "etcd's YAML file";
  }

  @Override
  public List<String> lines(Settings tuned) {
    return List.of(line(tuned, HEARTBEAT_INTERVAL), line(tuned, ELECTION_TIMEOUT));
  }

  private static String line(Settings tuned, Setting<Long> setting) {
    return setting.name() + ": " + tuned.get(setting) / Time.MILLISECOND;
  }
}
