package electsim.core.result;

/** Who led during one trial, and how well. Nodes are numbered by their place in the setup. */
public final class Leadership {
  private final long needlessElections;
  private final long unavailableNanos;
  private final long splitBrainNanos;
  private final long staleLeaderNanos;
  private final int[] wins;
  private final long[] leaderlessNanos;

  /** Takes ownership of the arrays. */
  public Leadership(
      long needlessElections,
      long unavailableNanos,
      long splitBrainNanos,
      long staleLeaderNanos,
      int[] wins,
      long[] leaderlessNanos) {
    this.needlessElections = needlessElections;
    this.unavailableNanos = unavailableNanos;
    this.splitBrainNanos = splitBrainNanos;
    this.staleLeaderNanos = staleLeaderNanos;
    this.wins = wins;
    this.leaderlessNanos = leaderlessNanos;
  }

  /** Every taking of office, re-election included. */
  public long leaderChanges() {
    long sum = 0;
    for (int count : wins) {
      sum += count;
    }
    return sum;
  }

  /** The changes whose old leader was neither stopped nor cut off. */
  public long needlessElections() {
    return needlessElections;
  }

  /** Time in an outage or in split brain. */
  public long unavailableNanos() {
    return unavailableNanos;
  }

  public long splitBrainNanos() {
    return splitBrainNanos;
  }

  /** Time in which some node claimed office without serving. */
  public long staleLeaderNanos() {
    return staleLeaderNanos;
  }

  public int wins(int nodeIndex) {
    return wins[nodeIndex];
  }

  /** Time for which the node was running and followed no serving leader. */
  public long leaderlessNanos(int nodeIndex) {
    return leaderlessNanos[nodeIndex];
  }
}
