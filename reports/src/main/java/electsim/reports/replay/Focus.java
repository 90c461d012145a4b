package electsim.reports.replay;

/** What a replay opens on, and keeps if it must be cut. */
public sealed interface Focus {
  /**
   * The procedure, if it is done once; or else the longest outage, or the start if there is none.
   */
  record LongestOutage() implements Focus {}

  /** One of the trial's outages, counted from 0. */
  record NthOutage(int index) implements Focus {}

  /** The first violation, or else as {@link LongestOutage}. */
  record Violation() implements Focus {}

  /** An instant, with as much either side as there is room for. */
  record Around(long atNanos) implements Focus {}

  /** Exactly this time. */
  record Span(long fromNanos, long toNanos) implements Focus {}
}
