package electsim.core.observer;

import electsim.core.result.Leadership;
import java.util.Arrays;

/** Adds up the per-trial figures, between time zero and the end of the duration. */
final class Tally {
  /** Adds up the time for which something is so. */
  private static final class Stopwatch {
    private boolean on;
    private long sinceNanos;
    private long totalNanos;

    void set(boolean isOn, long nowNanos) {
      if (isOn != on) {
        totalNanos = read(nowNanos);
        sinceNanos = nowNanos;
        on = isOn;
      }
    }

    void zero() {
      sinceNanos = 0;
      totalNanos = 0;
    }

    long read(long nowNanos) {
      return on ? totalNanos + nowNanos - sinceNanos : totalNanos;
    }
  }

  private final Stopwatch unavailable = new Stopwatch();
  private final Stopwatch splitBrain = new Stopwatch();
  private final Stopwatch staleLeader = new Stopwatch();
  private final Stopwatch[] leaderless;
  private final int[] wins;
  private long needlessElections;

  Tally(int nodes) {
    wins = new int[nodes];
    leaderless = new Stopwatch[nodes];
    for (int node = 0; node < nodes; node++) {
      leaderless[node] = new Stopwatch();
    }
  }

  /** Forgets all that came before time zero, which is now. */
  void zero() {
    unavailable.zero();
    splitBrain.zero();
    staleLeader.zero();
    for (Stopwatch stopwatch : leaderless) {
      stopwatch.zero();
    }
    Arrays.fill(wins, 0);
    needlessElections = 0;
  }

  void setOffices(int claimed, int serving, long nowNanos) {
    unavailable.set(serving != 1, nowNanos);
    splitBrain.set(serving > 1, nowNanos);
    staleLeader.set(claimed > serving, nowNanos);
  }

  void setLeaderless(Belief node, long nowNanos) {
    leaderless[node.index].set(node.isLeaderless(), nowNanos);
  }

  void countWin(Belief node, boolean needless) {
    wins[node.index]++;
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
    long[] leaderlessNanos = new long[leaderless.length];
    int[] winsSoFar = new int[wins.length];
    for (int node = 0; node < leaderless.length; node++) {
      winsSoFar[node] = wins[node];
      leaderlessNanos[node] = leaderless[node].read(nowNanos);
    }
    return new Leadership(
        needlessElections,
        unavailable.read(nowNanos),
        splitBrain.read(nowNanos),
        staleLeader.read(nowNanos),
        winsSoFar,
        leaderlessNanos);
  }
}
