package electsim.algorithms.zookeeper.session;

import electsim.core.api.Setting;
import electsim.core.api.Settings;
import electsim.core.model.InvalidSetting;
import electsim.core.model.Time;

/** A server's bounds on session timeouts, and the tick at which it expires sessions. */
public record SessionLimits(long tickNanos, long minNanos, long maxNanos) {
  public static final Setting<Long> MIN =
      Setting.millis("minSessionTimeout", 1, "The shortest timeout granted. Default: 2 ticks")
          .withoutDefault();
  public static final Setting<Long> MAX =
      Setting.millis("maxSessionTimeout", 1, "The longest timeout granted. Default: 20 ticks")
          .withoutDefault();

  public static SessionLimits of(Settings settings, long tickNanos) {
    long minNanos = settings.find(MIN).orElse(2 * tickNanos);
    long maxNanos = settings.find(MAX).orElse(20 * tickNanos);
    InvalidSetting.require(
        minNanos <= maxNanos,
        (settings.find(MAX).isPresent() ? MAX : MIN).name(),
        "leaves no timeout to grant: from %s to %s"
            .formatted(Time.format(minNanos), Time.format(maxNanos)));
    return new SessionLimits(tickNanos, minNanos, maxNanos);
  }

  public long grant(long requestedNanos) {
    return Math.max(minNanos, Math.min(maxNanos, requestedNanos));
  }
}
