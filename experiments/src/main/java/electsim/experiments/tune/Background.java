package electsim.experiments.tune;

import electsim.core.model.Distribution;
import electsim.core.model.Effect;
import electsim.core.model.Fault;
import electsim.core.model.Host;
import electsim.core.model.Member;
import electsim.core.model.Setup;
import electsim.core.model.Time;
import electsim.core.result.Outage;
import electsim.core.result.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** All that a healthy leader has to ride out, and the setups in which candidates meet it. */
final class Background {
  /** Delays that vary by less than this are no guide to a timeout. */
  private static final long JITTER_NANOS = Time.millis(10);

  private static final double ONE_IN_A_MILLION = 1 - 1e-6;
  private static final long WINDOW_NANOS = Time.MINUTE;
  private static final long LONGEST_WINDOW_NANOS = 10 * Time.MINUTE;
  private static final int TIMEOUTS_IN_A_WINDOW = 5;

  /** The engine watches a cluster for about so many timeouts around a fault before it jumps. */
  private static final int TIMEOUTS_WORTH_SKIPPING = 15;

  /**
   * Over the budget's period, this is the chance of a delay that a hundred messages a second meet
   * once in a hundred periods.
   */
  private static final double RARE_DELAY_NANOS = Time.SECOND / 100.0 / 100;

  /**
   * A setup whose calm the engine may skip.
   *
   * @param windowNanos the time in which its faults begin. The rest lets the last one run its
   *     course
   * @param sampleNanos so long that no spell of loss or slowness is skipped
   */
  record Skimmed(Setup setup, long windowNanos, long sampleNanos) {}

  private final Setup setup;
  private final List<Fault> faults;
  private final List<Fault> standing;
  private final List<Fault> recurring;
  private final List<Fault> single;

  Background(Setup setup) {
    List<Fault> failures = Loss.among(setup);
    this.setup = setup;
    this.faults = setup.faults().stream().filter(fault -> !failures.contains(fault)).toList();
    this.standing =
        faults.stream().filter(f -> f.length() == null).map(f -> Fault.of(f.effect())).toList();
    this.recurring = faults.stream().filter(f -> f.length() != null && f.every() != null).toList();
    this.single = faults.stream().filter(f -> f.length() != null && f.every() == null).toList();
  }

  List<Fault> faults() {
    return faults;
  }

  /** Whether there is no loss, jitter, pause or stall to tune against. */
  boolean isPerfect() {
    Stream<Distribution> delays =
        Stream.concat(Stream.of(setup.network().latency()), hosts().map(Host::processing));
    return setup.network().loss() == 0
        && delays.noneMatch(Background::varies)
        && !(setup.hasWrites() && hasStallingDisks())
        && faults.stream().allMatch(Background::justifiesElections);
  }

  boolean hasStallingDisks() {
    return hosts().map(Host::fsync).anyMatch(Background::varies)
        || faults.stream().anyMatch(fault -> fault.effect() instanceof Effect.SlowDisk);
  }

  boolean hasPauses() {
    return faults.stream()
        .anyMatch(f -> f.effect() instanceof Effect.Stop && !justifiesElections(f));
  }

  /** Whether some faults stop or cut off nodes, so that an election after one is not needless. */
  boolean hasBreaks() {
    return faults.stream().anyMatch(Background::justifiesElections);
  }

  /** Whether some faults pass and are not said to recur. Each trial repeats them. */
  boolean hasSingleFaults() {
    return !single.isEmpty();
  }

  private Stream<Host> hosts() {
    return setup.members().stream().map(Member::host);
  }

  private static boolean varies(Distribution delay) {
    return delay.quantileNanos(ONE_IN_A_MILLION) - delay.medianNanos() > JITTER_NANOS;
  }

  private static boolean justifiesElections(Fault fault) {
    return fault.isPermanentStop()
        || (fault.effect() instanceof Effect.Stop stop && stop.how() != Effect.How.PAUSE)
        || fault.effect() instanceof Effect.Partition
        || (fault.effect() instanceof Effect.Cut cut && cut.loss() == 1);
  }

  /** A trial of a loss. The background goes on for as long as a failover usually takes. */
  Setup with(Loss loss, long timeoutNanos) {
    List<Fault> all = new ArrayList<>(standing);
    all.addAll(loss.faults());
    recurring.forEach(fault -> all.add(inMidStream(fault)));
    return stable(all, loss.lastNanos() + 2 * timeoutNanos).build();
  }

  /** A stretch of ordinary life, in which the leader never fails. */
  Setup quiet(long timeoutNanos) {
    long windowNanos = windowNanos(timeoutNanos);
    return stable(faultsIn(windowNanos), windowNanos).unevenLogs(false).build();
  }

  /**
   * Whether there is calm between the faults, and it can be taken to cause no election. Skipping
   * calm that might cause one gains nothing: only the time that is simulated bounds their rate.
   *
   * @param slackNanos what a heartbeat and a round trip leave of the timeout
   */
  boolean canBeSkimmed(long timeoutNanos, long slackNanos, Budget budget) {
    double share = 1 - RARE_DELAY_NANOS / budget.periodNanos();
    long delayNanos =
        setup.network().latency().quantileNanos(share)
            + hosts().mapToLong(host -> delayNanos(host, share)).max().orElseThrow();
    return setup.network().loss() == 0
        && standing.stream().allMatch(Background::justifiesElections)
        && 2 * delayNanos < slackNanos
        && shortestGapNanos() > (double) TIMEOUTS_WORTH_SKIPPING * timeoutNanos;
  }

  private long delayNanos(Host host, double share) {
    return host.processing().quantileNanos(share)
        + (setup.hasWrites() ? host.fsync().quantileNanos(share) : 0);
  }

  /**
   * As {@link #quiet}, but long enough to meet a fault. It is no longer than that, because etcd's
   * followers keep their random timeouts until an election: those that have survived one pause tend
   * to survive the next, and a recommendation should not rest on such luck.
   */
  Skimmed skimmed(long timeoutNanos, Budget budget) {
    double gapNanos = single.isEmpty() ? Math.min(shortestGapNanos(), budget.periodNanos()) : 0;
    long windowNanos =
        Math.min(Time.LIMIT / 2, Math.max(windowNanos(timeoutNanos), Math.round(gapNanos)));
    List<Fault> all =
        faultsIn(windowNanos).stream()
            .map(f -> new Fault(f.effect(), f.at(), f.length(), f.every(), windowNanos))
            .toList();
    long tailNanos =
        longestNanos(all.stream()) + WINDOW_NANOS + TIMEOUTS_IN_A_WINDOW * timeoutNanos;
    return new Skimmed(
        stable(all, windowNanos + tailNanos).unevenLogs(false).build(),
        windowNanos,
        longestNanos(
            all.stream()
                .filter(f -> !(f.effect() instanceof Effect.Stop || justifiesElections(f)))));
  }

  private List<Fault> faultsIn(long windowNanos) {
    List<Fault> all = new ArrayList<>(standing);
    all.addAll(single);
    recurring.forEach(fault -> all.add(inStep(fault, windowNanos)));
    return all;
  }

  private double shortestGapNanos() {
    return recurring.stream()
        .mapToDouble(Background::meanGapNanos)
        .min()
        .orElse(Double.POSITIVE_INFINITY);
  }

  private static long longestNanos(Stream<Fault> faults) {
    return faults.filter(f -> f.length() != null).mapToLong(Background::longNanos).max().orElse(0);
  }

  /** The length of a quiet trial. */
  long windowNanos(long timeoutNanos) {
    if (single.isEmpty()) {
      long leastNanos = WINDOW_NANOS * (1 + TIMEOUTS_IN_A_WINDOW * timeoutNanos / WINDOW_NANOS);
      return Math.max(leastNanos, Math.min(LONGEST_WINDOW_NANOS, setup.durationNanos()));
    }
    long endNanos =
        single.stream().mapToLong(f -> f.at().quantileNanos(0.99) + longNanos(f)).max().orElse(0);
    return setup.durationNanos() > 0 ? setup.durationNanos() : endNanos + WINDOW_NANOS;
  }

  /**
   * The needless elections of a quiet trial. The observer stops counting at the end of the
   * duration, so an outage that is open then and ends in an election, or never ends, adds one.
   */
  long needlessElections(Trial trial) {
    long late = 0;
    for (Outage outage : trial.outages()) {
      boolean electedLate =
          outage.electedNanos() != Outage.ABSENT
              && outage.electedNanos() >= trial.simulatedNanos() - outage.startNanos();
      late += electedLate && (!outage.isFinished() || !followsBreak(outage)) ? 1 : 0;
    }
    return trial.leadership().needlessElections() + late;
  }

  private boolean followsBreak(Outage outage) {
    return faults.stream().anyMatch(f -> justifiesElections(f) && outage.cause().isBy(f));
  }

  private Setup.Builder stable(List<Fault> all, long durationNanos) {
    return setup.toBuilder()
        .faults(all)
        .start(Setup.Start.STABLE)
        .stopWhenRecovered(false)
        .duration(Math.min(Time.LIMIT, durationNanos));
  }

  /** Faults on a fixed schedule that fits the window keep their places relative to each other. */
  private static Fault inStep(Fault fault, long windowNanos) {
    if (fault.at() instanceof Distribution.Constant at
        && fault.every() instanceof Distribution.Constant every
        && windowNanos % every.nanos() == 0) {
      return fault.startingAt(at.nanos() % every.nanos()).recurring(every.nanos(), Fault.FOR_EVER);
    }
    return inMidStream(fault);
  }

  /** A recurring fault met at a random moment, so that short trials see it at its true rate. */
  private static Fault inMidStream(Fault fault) {
    Distribution at =
        fault.every() instanceof Distribution.Exponential memoryless
            ? memoryless
            : Distribution.uniform(0, (long) meanGapNanos(fault));
    return new Fault(fault.effect(), at, fault.length(), fault.every(), Fault.FOR_EVER);
  }

  private static double meanGapNanos(Fault fault) {
    Distribution every = Objects.requireNonNull(fault.every());
    int slices = 1000;
    return IntStream.range(0, slices)
        .mapToDouble(slice -> (double) every.quantileNanos((slice + 0.5) / slices))
        .average()
        .orElseThrow();
  }

  private static long longNanos(Fault fault) {
    return Objects.requireNonNull(fault.length()).quantileNanos(0.99);
  }
}
