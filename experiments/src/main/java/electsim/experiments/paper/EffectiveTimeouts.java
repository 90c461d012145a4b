package electsim.experiments.paper;

import electsim.algorithms.raft.optimized.RaftOptimized;
import electsim.algorithms.raft.plain.Raft;
import electsim.core.model.Distribution;
import electsim.core.model.Time;
import electsim.reports.table.Format;
import electsim.scenarios.Case;

/**
 * The times by which a configured protocol notices a silent leader, after any acceleration.
 *
 * @param silence Raft's election timeout, or ZooKeeper's sync limit
 */
record EffectiveTimeouts(long heartbeatNanos, Range silence) {
  /** The ends of a uniform time, and the first and last percentile of any other. */
  record Range(long shortestNanos, long longestNanos) {
    static Range of(Distribution time) {
      return time instanceof Distribution.Uniform uniform
          ? new Range(uniform.minNanos(), uniform.maxNanos())
          : new Range(time.quantileNanos(0.01), time.quantileNanos(0.99));
    }

    String text() {
      return shortestNanos == longestNanos
          ? Format.duration(millis(shortestNanos))
          : Format.durations(millis(shortestNanos), millis(longestNanos));
    }
  }

  static final String LEGEND =
      "Timeouts are those in effect: the heartbeat, then the silence that is tolerated.";

  static EffectiveTimeouts of(Case subject) {
    Distribution silence;
    if (subject.algorithm() instanceof RaftOptimized) {
      silence = RaftOptimized.effectiveTimeouts(subject.cluster()).electionTimeout();
    } else if (subject.algorithm() instanceof Raft) {
      silence = subject.settings().get(Raft.ELECTION_TIMEOUT);
    } else {
      silence = Distribution.constant(subject.protocol().detectionNanos());
    }
    return new EffectiveTimeouts(subject.protocol().heartbeatNanos(), Range.of(silence));
  }

  /** Such as "25 ms, 75–150 ms". */
  String text() {
    return Format.duration(millis(heartbeatNanos)) + ", " + silence.text();
  }

  private static double millis(long nanos) {
    return Time.toMillis((double) nanos);
  }
}
