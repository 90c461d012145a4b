package electsim.reports.replay;

import electsim.core.api.Protocol;
import electsim.core.model.Time;
import electsim.core.result.Outage;
import electsim.core.result.Trial;
import electsim.core.trace.TraceEvent;
import electsim.core.trace.TraceEvent.FaultBegan;
import electsim.core.trace.TraceEvent.ServingChanged;
import electsim.core.trace.TraceEvent.Violated;
import electsim.reports.trace.TrialRef;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The time that a replay covers.
 *
 * @param subject what lies between the inner two times: "outage", "violation", "start" or "span"
 */
record Window(
    long fromNanos, long focusFromNanos, long focusToNanos, long toNanos, String subject) {
  /** An outage that never ends repeats itself. So many detection times show how. */
  private static final int UNFINISHED_DETECTIONS = 8;

  private static final int QUIET_HEARTBEATS = 20;

  /**
   * The focus with some time either side.
   *
   * @param isShort whether the whole trial can be shown
   */
  static Window of(TrialRef source, Trial trial, Focus focus, boolean isShort) {
    if (focus instanceof Focus.Span span) {
      return new Window(span.fromNanos(), span.fromNanos(), span.toNanos(), span.toNanos(), "span");
    }
    Window window =
        focus instanceof Focus.Violation && trial.violations().any()
            ? aroundViolation(source)
            : aroundLongest(trial.outages(), source.subject().protocol());
    return isShort ? window.whole() : window;
  }

  private Window whole() {
    return new Window(
        Math.min(0, fromNanos), focusFromNanos, focusToNanos, Long.MAX_VALUE, subject);
  }

  Window within(long firstNanos, long lastNanos) {
    long from = Math.min(lastNanos, Math.max(fromNanos, firstNanos));
    long to = Math.max(from, Math.min(toNanos, lastNanos));
    return new Window(
        from,
        Math.min(to, Math.max(from, focusFromNanos)),
        Math.min(to, focusToNanos),
        to,
        subject);
  }

  private static Window aroundLongest(List<Outage> outages, Protocol protocol) {
    Optional<Outage> outage = outages.stream().max(Comparator.comparingLong(Outage::servingNanos));
    if (outage.isEmpty()) {
      return padded(0, QUIET_HEARTBEATS * protocol.heartbeatNanos(), "start", protocol);
    }
    long startNanos = outage.get().startNanos();
    return padded(startNanos, startNanos + length(outage.get(), protocol), "outage", protocol);
  }

  private static long length(Outage outage, Protocol protocol) {
    if (!outage.isFinished()) {
      return UNFINISHED_DETECTIONS * protocol.detectionNanos();
    }
    // Agreement is part of the picture, unless a straggler would dwarf the outage.
    long servingNanos = outage.servingNanos();
    return Math.max(servingNanos, Math.min(outage.agreedNanos(), servingNanos * 3 / 2));
  }

  /** From the fault before the first violation, if that is near, to a little after it. */
  private static Window aroundViolation(TrialRef source) {
    ViolationFinder finder = new ViolationFinder();
    source.traceWhile(finder);
    long detectionNanos = source.subject().protocol().detectionNanos();
    long leadNanos = finder.nowNanos - finder.faultNanos;
    if (leadNanos == 0 || leadNanos > UNFINISHED_DETECTIONS * detectionNanos) {
      leadNanos = detectionNanos;
    }
    long atNanos = finder.nowNanos;
    return padded(
        atNanos - leadNanos, atNanos + leadNanos / 2, "violation", source.subject().protocol());
  }

  private static Window padded(long fromNanos, long toNanos, String subject, Protocol protocol) {
    long padNanos =
        Math.max(Time.MILLISECOND, Math.max((toNanos - fromNanos) / 4, protocol.heartbeatNanos()));
    return new Window(fromNanos - padNanos, fromNanos, toNanos, toNanos + padNanos, subject);
  }

  private static final class ViolationFinder implements Predicate<TraceEvent> {
    long nowNanos;
    long faultNanos;

    @Override
    public boolean test(TraceEvent event) {
      nowNanos = event.atNanos();
      if (event instanceof FaultBegan) {
        faultNanos = nowNanos;
      }
      boolean violates =
          event instanceof Violated
              || (event instanceof ServingChanged change && change.leaders().size() > 1);
      return nowNanos < 0 || !violates;
    }
  }
}
