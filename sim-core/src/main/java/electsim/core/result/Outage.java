package electsim.core.result;

/**
 * A time in which no leader was serving. Its times count from its start. A figure may be {@link
 * #ABSENT} or {@link #UNFINISHED}.
 *
 * @param winner the leader that ended it, or {@link electsim.core.model.Member#NOBODY}
 */
public record Outage(
    long startNanos,
    long detectedNanos,
    long firstElectedNanos,
    long electedNanos,
    long servingNanos,
    long agreedNanos,
    long electionMessages,
    long rounds,
    int winner,
    Cause cause) {
  /**
   * The figure does not apply: the old leader ended the outage, or the new fell before agreement.
   */
  public static final long ABSENT = -1;

  /** The trial ended first. This ranks above every real value. */
  public static final long UNFINISHED = Long.MAX_VALUE;

  /** Its cause in words, such as "crash 3"; empty if there was none. */
  public String fault() {
    return cause.description();
  }

  public boolean isFinished() {
    return servingNanos != UNFINISHED;
  }

  public long electionNanos() {
    return gap(detectedNanos, electedNanos);
  }

  public long syncNanos() {
    return gap(electedNanos, servingNanos);
  }

  private long gap(long fromNanos, long toNanos) {
    return electedNanos == ABSENT || electedNanos == UNFINISHED
        ? electedNanos
        : toNanos - fromNanos;
  }
}
