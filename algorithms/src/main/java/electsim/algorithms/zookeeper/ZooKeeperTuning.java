package electsim.algorithms.zookeeper;

import static electsim.algorithms.zookeeper.Config.DIAL_LIMIT;
import static electsim.algorithms.zookeeper.Config.INIT_LIMIT;
import static electsim.algorithms.zookeeper.Config.SYNC_LIMIT;
import static electsim.algorithms.zookeeper.Config.TICK_TIME;

import electsim.algorithms.zookeeper.session.SessionLimits;
import electsim.core.api.Setting;
import electsim.core.api.Settings;
import electsim.core.api.Tuning;
import electsim.core.model.Time;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Tunes the tick and the sync limit, and holds still all else that is counted in ticks. */
final class ZooKeeperTuning implements Tuning {
  private static final long LEAST_TICK_NANOS = Time.millis(50);
  private static final int LEAST_SYNC_LIMIT = 2;

  @Override
  public long timeoutNanos(Settings settings) {
    return settings.get(TICK_TIME) * settings.get(SYNC_LIMIT);
  }

  @Override
  public long shortestNanos() {
    return LEAST_SYNC_LIMIT * LEAST_TICK_NANOS;
  }

  @Override
  public long longestNanos() {
    return 2 * Time.MINUTE;
  }

  @Override
  public List<Dial> dials() {
    return List.of(new Dial(SYNC_LIMIT.name(), List.of(LEAST_SYNC_LIMIT, 3, 5, 10)));
  }

  @Override
  public Map<String, Object> settings(Settings present, long timeoutNanos, List<Integer> dials) {
    long tickNanos = Tuning.part(timeoutNanos, dials.get(0), LEAST_TICK_NANOS);
    int syncLimit = (int) Math.round((double) timeoutNanos / tickNanos);
    SessionLimits sessions = SessionLimits.of(present, present.get(TICK_TIME));
    Map<String, Object> settings = new TreeMap<>();
    settings.put(TICK_TIME.name(), tickNanos);
    settings.put(SYNC_LIMIT.name(), syncLimit);
    settings.put(INIT_LIMIT.name(), Math.max(syncLimit, asLong(present, INIT_LIMIT, tickNanos)));
    if (present.find(DIAL_LIMIT).isPresent()) {
      settings.put(DIAL_LIMIT.name(), asLong(present, DIAL_LIMIT, tickNanos));
    }
    settings.put(SessionLimits.MIN.name(), sessions.minNanos());
    settings.put(SessionLimits.MAX.name(), sessions.maxNanos());
    return settings;
  }

  /** How many of the new ticks last as long as a limit does at present. */
  private static int asLong(Settings present, Setting<Integer> limit, long tickNanos) {
    double ticks = (double) present.get(limit) * present.get(TICK_TIME) / tickNanos;
    return (int) Math.min(limit.max(), Math.ceil(ticks));
  }

  @Override
  public List<String> rules() {
    return List.of(
        "initLimit and the bounds on session timeouts follow tickTime, so they are set to last as"
            + " long as before. Otherwise a shorter tick would cut off a server that loads a"
            + " snapshot, and cap your clients' sessions at 20 ticks.",
        "The leader also drops a follower that is silent for tickTime x syncLimit, and that"
            + " follower's clients must reconnect. That is no election and is not counted. Ticks are"
            + " kept at 50 ms or more.");
  }

  @Override
  public String file() {
    return "zoo.cfg";
  }

  @Override
  public List<String> lines(Settings tuned) {
    List<String> lines = new ArrayList<>(List.of(millis(tuned, TICK_TIME)));
    for (Setting<Integer> limit : List.of(SYNC_LIMIT, INIT_LIMIT, DIAL_LIMIT)) {
      tuned.find(limit).ifPresent(ticks -> lines.add(limit.name() + "=" + ticks));
    }
    lines.add(millis(tuned, SessionLimits.MIN));
    lines.add(millis(tuned, SessionLimits.MAX));
    return lines;
  }

  private static String millis(Settings tuned, Setting<Long> setting) {
    return setting.name() + "=" + tuned.get(setting) / Time.MILLISECOND;
  }
}
