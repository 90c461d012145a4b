package electsim.reports.trace;

import electsim.core.result.Trial;
import electsim.core.trace.TraceEvent;

/** Spells a trace, a line at a time. */
interface TraceFormat {
  void begin(TrialRef trial);

  void event(TraceEvent event);

  /**
   * Stands for the routine events since the last line.
   *
   * @param heartbeats how many were sent
   * @param lost how often one was dropped, or lost and left to TCP
   */
  void folded(long atNanos, long heartbeats, long lost);

  void end(Trial trial);
}
