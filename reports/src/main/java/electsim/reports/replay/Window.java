package electsim.reports.replay;

import electsim.core.api.Protocol;
import electsim.core.engine.Simulator;
import electsim.core.model.Time;
import electsim.core.result.Outage;
import electsim.core.result.ProcedureFigures;
import electsim.core.result.Trial;
import electsim.core.trace.TraceEvent;
import electsim.core.trace.TraceEvent.FaultBegan;
import electsim.core.trace.TraceEvent.ServingChanged;
import electsim.core.trace.TraceEvent.StepEvent;
import electsim.core.trace.TraceEvent.Violated;
import electsim.reports.trace.TrialRef;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The time that a replay covers.
 *
 * @param subject what lies between the inner two times: "outage", "violation", "procedure",
 *     "start", "cursor" or "span"
 */
record Window(
    long fromNanos, long focusFromNanos, long focusToNanos, long toNanos, String subject) {
  /** So many detection times show how an outage or a split brain that never ends goes on. */
  private static final int NEAR_DETECTIONS = 8;

  private static final int QUIET_HEARTBEATS = 20;

  /**
   * The focus with some time either side.
   *
   * @param room how many of the trial's events can be shown
   */
  static Window of(TrialRef source, Trial trial, Focus focus, int room) {
    if (focus instanceof Focus.Span span) {
      return new Window(span.fromNanos(), span.fromNanos(), span.toNanos(), span.toNanos(), "span");
    }
    Protocol protocol = source.subject().protocol();
    ProcedureFigures procedure = trial.procedure();
    Optional<Outage> outage =
        focus instanceof Focus.NthOutage nth
            ? Optional.of(trial.outages().get(nth.index()))
            : trial.outages().stream().max(Comparator.comparingLong(Outage::servingNanos));
    boolean once = procedure != null && procedure.roundNanos().size() <= 1;
    Window window;
    if (focus instanceof Focus.Around around) {
      long lastNanos = lastNanos(trial, protocol);
      long fittingNanos = (long) ((double) lastNanos * room / Math.max(1, trial.events()));
      // Heartbeats get only half of the room, and a gap in them would fall near the cursor.
      long afterNanos = Math.max(fittingNanos / 4, 2 * protocol.detectionNanos());
      long atNanos = Math.min(around.atNanos(), lastNanos);
      window =
          new Window(atNanos - afterNanos / 2, atNanos, atNanos, atNanos + afterNanos, "cursor");
    } else if (focus instanceof Focus.Violation && trial.violations().any()) {
      window = aroundViolation(source);
    } else if (once && !(focus instanceof Focus.NthOutage)) {
      window = new Window(0, 0, Long.MAX_VALUE, Long.MAX_VALUE, "procedure");
    } else if (outage.isPresent()) {
      window = around(outage.get(), source);
    } else {
      window = padded(0, QUIET_HEARTBEATS * protocol.heartbeatNanos(), "start", protocol);
    }
    return trial.events() <= room ? window.whole() : window;
  }

  /** An outage that is open at the end of the duration is followed beyond it. */
  private static long lastNanos(Trial trial, Protocol protocol) {
    return trial.outages().stream()
        .mapToLong(
            o ->
                o.startNanos()
                    + (o.isFinished() ? o.servingNanos() : Simulator.graceNanos(protocol)))
        .reduce(trial.simulatedNanos(), Math::max);
  }

  boolean overlaps(Outage outage) {
    return outage.startNanos() <= toNanos
        && outage.servingNanos() >= fromNanos - outage.startNanos();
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

  /** It reaches back to the fault or the step that the outage is put down to. */
  private static Window around(Outage outage, TrialRef source) {
    Protocol protocol = source.subject().protocol();
    long startNanos = outage.startNanos();
    long endNanos = startNanos + length(outage, protocol);
    LastDisturbance cause = new LastDisturbance(outage);
    source.traceWhile(cause);
    long fromNanos = padded(cause.atNanos, endNanos, "outage", protocol).fromNanos;
    long toNanos = padded(startNanos, endNanos, "outage", protocol).toNanos;
    return new Window(fromNanos, startNanos, endNanos, toNanos, "outage");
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

  /** Listens until an outage starts, for when its cause began. */
  private static final class LastDisturbance implements Predicate<TraceEvent> {
    private final Outage outage;
    long atNanos;

    LastDisturbance(Outage outage) {
      this.outage = outage;
      atNanos = outage.startNanos();
    }

    @Override
    public boolean test(TraceEvent event) {
      if (outage.fault().isEmpty() || event.atNanos() > outage.startNanos()) {
        return false;
      }
      if ((event instanceof FaultBegan fault && fault.description().equals(outage.fault()))
          || (event instanceof StepEvent step
              && step.phase() == StepEvent.Phase.BEGAN
              && step.action().equals(outage.fault()))) {
        atNanos = event.atNanos();
      }
      return true;
    }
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
