package electsim.reports.replay;

import electsim.core.result.Trial;
import electsim.reports.trace.TrialRef;
import java.util.List;

/**
 * The part of a trace that a replay shows.
 *
 * @param entries in order. Those before the window give the states and faults at its start.
 * @param cut whether the trial has more after time zero than the window holds
 */
record Recording(
    TrialRef source,
    Trial trial,
    Window window,
    boolean cut,
    List<Excerpt.Entry> entries,
    List<Gap> gaps) {

  /** So many events of one kind are left out, from the first of them to the last. */
  record Gap(String kind, long count, long fromNanos, long toNanos) {}
}
