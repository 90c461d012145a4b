package electsim.reports.replay;

import electsim.core.result.Outage;
import electsim.core.result.Trial;
import electsim.reports.trace.TrialRef;
import java.util.List;

/**
 * The part of a trace that a replay shows.
 *
 * @param entries in order. Those before the window give the states, the faults and the messages in
 *     flight at its start.
 * @param cut whether the trial has more after time zero than the window holds
 */
record Recording(
    TrialRef source,
    Trial trial,
    Window window,
    boolean cut,
    List<Excerpt.Entry> entries,
    List<Gap> gaps) {
  /** The kind of event that concerns the whole cluster, as a gap names it. */
  static final String CLUSTER_EVENTS = "faults and outages";

  /** Whether an outage lies in the window, and not where the cluster's events are left out. */
  boolean shows(Outage outage) {
    long startNanos = outage.startNanos();
    return window.overlaps(outage)
        && gaps.stream()
            .filter(gap -> gap.kind.equals(CLUSTER_EVENTS))
            .noneMatch(gap -> gap.fromNanos <= startNanos && startNanos <= gap.toNanos);
  }

  /** So many events of one kind are left out, from the first of them to the last. */
  record Gap(String kind, long count, long fromNanos, long toNanos) {}
}
