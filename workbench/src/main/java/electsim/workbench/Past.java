package electsim.workbench;

import electsim.core.trace.TraceEvent;
import electsim.reports.trace.TrialRef;
import java.util.function.Predicate;

/** A fingerprint of a trial's events before a time. */
final class Past implements Predicate<TraceEvent> {
  private static final long MIXER = 0x9E3779B97F4A7C15L;

  private final long untilNanos;
  private final long mostEvents;
  private long events;
  private long fingerprint;

  private Past(long untilNanos, long mostEvents) {
    this.untilNanos = untilNanos;
    this.mostEvents = mostEvents;
  }

  /** Whether two trials are the same before a time, or until the first ends if that is sooner. */
  static boolean isKept(TrialRef before, TrialRef after, long untilNanos) {
    Past was = new Past(untilNanos, Long.MAX_VALUE);
    boolean ended = before.traceWhile(was).isPresent();
    Past is = new Past(untilNanos, ended ? was.events : Long.MAX_VALUE);
    after.traceWhile(is);
    return was.events == is.events && was.fingerprint == is.fingerprint;
  }

  @Override
  public boolean test(TraceEvent event) {
    if (event.atNanos() >= untilNanos || events == mostEvents) {
      return false;
    }
    events++;
    fingerprint = fingerprint * MIXER + event.toString().hashCode();
    return true;
  }
}
