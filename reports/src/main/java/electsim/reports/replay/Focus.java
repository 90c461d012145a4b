package electsim.reports.replay;

/** What a replay opens on, and keeps if it must be cut. */
public sealed interface Focus {
  /** The longest outage, or the trial's start if it has none. */
  record LongestOutage() implements Focus {}

  /** The first violation, or else as {@link LongestOutage}. */
  record Violation() implements Focus {}

  /** Exactly this time. */
  record Span(long fromNanos, long toNanos) implements Focus {}
}
