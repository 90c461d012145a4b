package electsim.algorithms.bully;

import electsim.core.api.Settings;
import electsim.core.api.Tuning;
import electsim.core.model.Time;
import java.util.List;
import java.util.Map;

/** Tunes how Bully detects a failure. */
final class BullyTuning implements Tuning {
  private static final long LEAST_HEARTBEAT_NANOS = Time.millis(5);

  @Override
  public long timeoutNanos(Settings settings) {
    return settings.get(Bully.FAILURE_TIMEOUT);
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
    return List.of(new Dial("heartbeats in a timeout", List.of(2, 3, 5, 10, 20)));
  }

  @Override
  public Map<String, Object> settings(Settings present, long timeoutNanos, List<Integer> dials) {
    return Map.of(
        Bully.FAILURE_TIMEOUT.name(),
        timeoutNanos,
        Bully.HEARTBEAT.name(),
        Tuning.part(timeoutNanos, dials.get(0), LEAST_HEARTBEAT_NANOS));
  }

  @Override
  public List<String> rules() {
    return List.of(
        "answerTimeout and coordinatorTimeout stay as they are: shorter ones risk two leaders."
            + " Heartbeats are kept at least 5 ms apart.");
  }
}
