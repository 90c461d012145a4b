package electsim.core.observer;

import electsim.core.result.Leadership;

/** Adds up the per-trial figures, between time zero and the end of the duration. */
final class Tally {
  private final Stopwatch unavailable = new Stopwatch();
  private final Stopwatch splitBrain = new Stopwatch();
  private final Stopwatch staleLeader = new Stopwatch();
  private final Belief[] nodes;
  private long needlessElections;

  Tally(Belief[] nodes) {
    this.nodes = nodes;
  }

  /** Forgets all that came before time zero, which is now. */
  void zero() {
    unavailable.zero();
    splitBrain.zero();
    staleLeader.zero();
    for (Belief node : nodes) {
      node.leaderless.zero();
      node.wins = 0;
    }
    needlessElections = 0;
  }

  void setOffices(int claimed, int serving, long nowNanos) {
    unavailable.set(serving != 1, nowNanos);
    splitBrain.set(serving > 1, nowNanos);
    staleLeader.set(claimed > serving, nowNanos);
  }

  void countWin(Belief node, boolean needless) {
    node.wins++;
    if (needless) {
      needlessElections++;
    }
  }

  long needlessElections() {
    return needlessElections;
  }

  long unavailableNanos(long nowNanos) {
    return unavailable.read(nowNanos);
  }

  Leadership read(long nowNanos) {
    long[] leaderlessNanos = new long[nodes.length];
    int[] wins = new int[nodes.length];
    for (int node = 0; node < nodes.length; node++) {
      wins[node] = nodes[node].wins;
      leaderlessNanos[node] = nodes[node].leaderless.read(nowNanos);
    }
    return new Leadership(
        needlessElections,
        unavailable.read(nowNanos),
        splitBrain.read(nowNanos),
        staleLeader.read(nowNanos),
        wins,
        leaderlessNanos);
  }
}
