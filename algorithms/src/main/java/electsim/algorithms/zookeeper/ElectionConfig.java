package electsim.algorithms.zookeeper;

import electsim.core.api.Setting;
import electsim.core.api.Settings;
import java.util.List;

/** One server's settings for FastLeaderElection. */
record ElectionConfig(
    long cnxTimeoutNanos, long minWaitNanos, long maxWaitNanos, long observerDelayNanos) {

  static final Setting<Long> CNX_TIMEOUT =
      Setting.millis("cnxTimeout", 5000, "The limit on dialling a peer's election port");
  static final Setting<Long> MIN_WAIT =
      Setting.millis(
          "fastleader.minNotificationInterval", 200, "The first silence before a vote is resent");
  static final Setting<Long> MAX_WAIT =
      Setting.millis(
          "fastleader.maxNotificationInterval", 60_000, "The limit to which that wait doubles");
  static final Setting<Long> OBSERVER_DELAY =
      Setting.millis(
              "observer.election.DelayMs",
              200,
              "An observer that loses its leader sleeps for a random time up to this")
          .orZero();

  static final List<Setting<?>> SETTINGS = List.of(CNX_TIMEOUT, MIN_WAIT, MAX_WAIT, OBSERVER_DELAY);

  static ElectionConfig of(Settings given) {
    Settings settings = Version.of(given).inEffect(given);
    return new ElectionConfig(
        settings.get(CNX_TIMEOUT),
        settings.get(MIN_WAIT),
        settings.get(MAX_WAIT),
        settings.get(OBSERVER_DELAY));
  }
}
