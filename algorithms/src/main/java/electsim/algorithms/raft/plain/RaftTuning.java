package electsim.algorithms.raft.plain;

import electsim.algorithms.raft.election.Patience;
import electsim.core.api.Settings;
import electsim.core.api.Tuning;
import electsim.core.model.Distribution;
import electsim.core.model.Time;
import java.util.List;
import java.util.Map;

/** Tunes the heartbeat and both ends of the election timeout's range. */
public final class RaftTuning implements Tuning {
  private static final long LEAST_HEARTBEAT_NANOS = Time.millis(5);

  @Override
  public long timeoutNanos(Settings settings) {
    return Patience.shortestNanos(settings.get(Raft.ELECTION_TIMEOUT));
  }

  @Override
  public long shortestNanos() {
    return Time.millis(20);
  }

  @Override
  public long longestNanos() {
    return Time.MINUTE;
  }

  @Override
  public List<Dial> dials() {
    return List.of(
        new Dial("heartbeats in a timeout", List.of(2, 3, 5, 10, 20)),
        new Dial("width of the range, in percent", List.of(10, 25, 50, 100, 200)));
  }

  @Override
  public Map<String, Object> settings(Settings present, long timeoutNanos, List<Integer> dials) {
    long widthNanos = Tuning.part(timeoutNanos * dials.get(1), 100, Time.MILLISECOND);
    return Map.of(
        Raft.ELECTION_TIMEOUT.name(),
        Distribution.uniform(timeoutNanos, timeoutNanos + widthNanos),
        Raft.HEARTBEAT.name(),
        Tuning.part(timeoutNanos, dials.get(0), LEAST_HEARTBEAT_NANOS));
  }

  @Override
  public List<String> rules() {
    return List.of("Heartbeats are kept at least 5 ms apart, and at least two fit in a timeout.");
  }
}
