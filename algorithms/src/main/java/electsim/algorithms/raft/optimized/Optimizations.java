package electsim.algorithms.raft.optimized;

import electsim.algorithms.raft.election.Canvass;
import electsim.algorithms.raft.election.Patience;
import electsim.core.api.Cluster;
import electsim.core.api.Quorum;
import electsim.core.api.Setting;
import electsim.core.api.Settings;
import electsim.core.model.Distribution;
import electsim.core.model.Time;
import java.util.List;

/**
 * The four switches of Zhou and Cao (2023), with their parameters. A switch that is off leaves its
 * parameter at the value that changes nothing.
 *
 * @param pruningWaitNanos how long a pruned candidate waits before it asks everyone
 * @param batchWindowNanos how long messages to one peer gather; 0 without batching
 * @param retryStepNanos how far apart successors stand; 0 without delayed retry
 * @param acceleration what the heartbeat and timeouts are divided by; 1 if they are not
 */
public record Optimizations(
    Pruning pruning,
    long pruningWaitNanos,
    long batchWindowNanos,
    long retryStepNanos,
    boolean acceleratedHeartbeat,
    double acceleration) {

  /** Whom a candidate asks for votes. */
  public enum Pruning {
    /** Everyone. */
    OFF,
    /** A bare quorum first, and the rest only if that fails. */
    ON,
    /** Only nodes in a higher term, as the paper words it. This cannot elect. */
    LITERAL
  }

  private static final long MIN_VOTE_NANOS = Time.micros(500);
  private static final String VOTE = " what a vote takes, which is a round trip and two fsyncs";

  private static final Setting<String> PRUNING =
      Setting.choice(
              "pruning",
              List.of("true", "false", "literal"),
              "Ask fewer nodes for votes. \"literal\" is the paper's wording, which cannot elect")
          .clusterWide();
  private static final Setting<Long> PRUNING_WAIT =
      Setting.time(
              "pruningWait", 1, "How long until the others are asked too. Default: twice" + VOTE)
          .withoutDefault()
          .clusterWide();
  private static final Setting<Boolean> BATCHING =
      Setting.flag("batching", true, "Pack messages for the same peer into one packet")
          .clusterWide();
  private static final Setting<Long> BATCH_WINDOW =
      Setting.time("batchWindow", Time.MILLISECOND, "The longest that a message waits for others")
          .clusterWide();
  private static final Setting<Boolean> DELAYED_RETRY =
      Setting.flag("delayedRetry", true, "Successors stand in turn, in order of id").clusterWide();
  private static final Setting<Long> RETRY_STEP =
      Setting.time("retryStep", 1, "From one successor's turn to the next. Default: thrice" + VOTE)
          .withoutDefault()
          .clusterWide();
  private static final Setting<Boolean> ACCELERATED_HEARTBEAT =
      Setting.flag(
              "acceleratedHeartbeat",
              true,
              "Shorten the heartbeat and timeouts, and count any message of the leader as one")
          .clusterWide();
  private static final Setting<Double> ACCELERATION =
      Setting.number("acceleration", 2, "What the accelerated heartbeat divides those times by")
          .range(1, 1000)
          .clusterWide();

  /** The settings to declare, with all four switches on or all off by default. */
  public static List<Setting<?>> settings(boolean on) {
    return List.of(
        PRUNING.withDefault(Boolean.toString(on)),
        PRUNING_WAIT,
        BATCHING.withDefault(on),
        BATCH_WINDOW,
        DELAYED_RETRY.withDefault(on),
        RETRY_STEP,
        ACCELERATED_HEARTBEAT.withDefault(on),
        ACCELERATION);
  }

  /** Reads the switches of an algorithm that declares {@link #settings}. */
  public static Optimizations of(Cluster cluster) {
    Settings settings = cluster.settings();
    // A step outlasts the wait, so that a second wave arrives before the next successor stands.
    long voteNanos =
        Math.max(MIN_VOTE_NANOS, cluster.longestRoundTripNanos() + 2 * cluster.longestFsyncNanos());
    boolean accelerated = settings.get(ACCELERATED_HEARTBEAT);
    return new Optimizations(
        switch (settings.get(PRUNING)) {
          case "true" -> Pruning.ON;
          case "literal" -> Pruning.LITERAL;
          default -> Pruning.OFF;
        },
        settings.find(PRUNING_WAIT).orElse(2 * voteNanos),
        settings.get(BATCHING) ? settings.get(BATCH_WINDOW) : 0,
        settings.get(DELAYED_RETRY) ? settings.find(RETRY_STEP).orElse(3 * voteNanos) : 0,
        accelerated,
        accelerated ? settings.get(ACCELERATION) : 1);
  }

  public boolean batching() {
    return batchWindowNanos > 0;
  }

  public boolean delayedRetry() {
    return retryStepNanos > 0;
  }

  /** A heartbeat or timeout as it is in effect. A time above zero stays above zero. */
  public long accelerate(long nanos) {
    return (long) Math.ceil(nanos / acceleration);
  }

  /** A random timeout as it is in effect. */
  public Distribution accelerate(Distribution time) {
    if (time instanceof Distribution.Constant c) {
      return Distribution.constant(accelerate(c.nanos()));
    } else if (time instanceof Distribution.Uniform u) {
      // Rounding the step down keeps the last value within the range.
      long stepNanos = (long) (u.stepNanos() / acceleration);
      return new Distribution.Uniform(
          accelerate(u.minNanos()), accelerate(u.maxNanos()), stepNanos);
    } else if (time instanceof Distribution.Normal n) {
      return new Distribution.Normal(accelerate(n.meanNanos()), accelerate(n.sdNanos()));
    } else if (time instanceof Distribution.Lognormal l) {
      return new Distribution.Lognormal(accelerate(l.medianNanos()), accelerate(l.p99Nanos()));
    } else if (time instanceof Distribution.Exponential e) {
      return new Distribution.Exponential(accelerate(e.meanNanos()));
    } else if (time instanceof Distribution.Pareto p) {
      return new Distribution.Pareto(accelerate(p.minNanos()), p.shape());
    }
    var empirical = (Distribution.Empirical) time;
    List<Long> samplesNanos = empirical.samplesNanos().stream().map(this::accelerate).toList();
    return new Distribution.Empirical(samplesNanos, empirical.weights());
  }

  /** Whom a candidate with this timeout asks. A second wave leaves it time to be answered. */
  public Canvass canvass(Cluster cluster, Distribution candidateTimeout) {
    long waitNanos = Math.min(pruningWaitNanos, Patience.shortestNanos(candidateTimeout) / 2);
    return switch (pruning) {
      case OFF -> Canvass.EVERYONE;
      case ON -> new BareQuorumFirst(cluster.settings().find(Quorum.SIZE), waitNanos);
      case LITERAL -> new HigherTermsOnly();
    };
  }

  /** What a user should know about these switches, a sentence each. */
  public List<String> warnings() {
    return pruning == Pruning.LITERAL ? new HigherTermsOnly().warnings() : List.of();
  }
}
