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
  /** So many detection times show how an outage or a split brain that never ends goes on. */
  private static final int NEAR_DETECTIONS = 8;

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
      return NEAR_DETECTIONS * protocol.detectionNanos();
    }
    // Agreement is part of the picture, unless a straggler would dwarf the outage.
    long servingNanos = outage.servingNanos();
    return Math.max(servingNanos, Math.min(outage.agreedNanos(), servingNanos * 3 / 2));
  }

  /** From the fault before the first violation to the end of its split brain, if those are near. */
  private static Window aroundViolation(TrialRef source) {
    Protocol protocol = source.subject().protocol();
    long nearNanos = NEAR_DETECTIONS * protocol.detectionNanos();
    FirstViolation first = new FirstViolation(nearNanos);
    source.traceWhile(first);
    long leadNanos = first.atNanos - first.faultNanos;
    if (leadNanos == 0 || leadNanos > nearNanos) {
      leadNanos = protocol.detectionNanos();
    }
    long toNanos = Math.max(first.endNanos, first.atNanos + leadNanos / 2);
    return padded(first.atNanos - leadNanos, toNanos, "violation", protocol);
  }

  private static Window padded(long fromNanos, long toNanos, String subject, Protocol protocol) {
    long padNanos =
        Math.max(Time.MILLISECOND, Math.max((toNanos - fromNanos) / 4, protocol.heartbeatNanos()));
    return new Window(fromNanos - padNanos, fromNanos, toNanos, toNanos + padNanos, subject);
  }

  /** Listens until the first violation is over, or has lasted so long. */
  private static final class FirstViolation implements Predicate<TraceEvent> {
    private final long patienceNanos;
    private boolean found;
    private boolean split;
    long faultNanos;
    long atNanos;
    long endNanos;

    FirstViolation(long patienceNanos) {
      this.patienceNanos = patienceNanos;
    }

    @Override
    public boolean test(TraceEvent event) {
      if (event instanceof ServingChanged change) {
        split = change.leaders().size() > 1;
      }
      if (found) {
        endNanos = Math.min(event.atNanos(), atNanos + patienceNanos);
        // A lost write may be found just before the split brain that goes with it.
        return event.atNanos() == atNanos || (split && event.atNanos() == endNanos);
      }
      if (event instanceof FaultBegan) {
        faultNanos = event.atNanos();
      }
      atNanos = event.atNanos();
      found = atNanos >= 0 && (split || event instanceof Violated);
      return true;
    }
  }
}
