package electsim.experiments.availability;

import electsim.core.api.Protocol;
import electsim.core.engine.Simulator;
import electsim.core.model.Distribution;
import electsim.core.model.Fault;
import electsim.core.model.Member;
import electsim.core.model.Network;
import electsim.core.model.Procedure;
import electsim.core.model.Setup;
import electsim.core.model.Step;
import electsim.core.model.Time;
import electsim.core.model.Workload;
import electsim.core.result.Cap;
import electsim.core.result.Outage;
import electsim.core.result.ProcedureFigures;
import electsim.core.result.Skim;
import electsim.scenarios.Case;
import electsim.scenarios.input.BadInput;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A case's cluster between its faults: what it costs to simulate, and what may yet befall it. */
final class Calm {
  /** The chance of a delay beyond those that are allowed for. */
  private static final double FREAK = 1e-13;

  /** Fewer outages a year than this are not worth looking for. */
  private static final double NEGLIGIBLE = 0.01;

  // Samples of settled time, in outages' lengths.
  private static final int SAMPLE_FOR_NOISE = 150;
  private static final int SAMPLE_FOR_FLAPPING = 15;

  private static final int TRIAL_ROUNDS = 3;

  private final Case subject;
  private final Setup setup;

  /** A generous length for an outage that has not been seen. */
  final double outageNanos;

  final double eventsPerNano;

  /** The most outages a year that loss and jitter could cause; infinite if only watching tells. */
  final double mostOutagesPerYear;

  Calm(Case subject) {
    this.subject = subject;
    this.setup = builder(subject).procedure(Procedure.NONE).duration(Time.LIMIT).build();
    this.outageNanos = 2.0 * Math.min(Time.HOUR, subject.protocol().detectionNanos());
    Skim skim = skim(setup);
    this.eventsPerNano = (double) skim.events() / skim.simulatedNanos();
    this.mostOutagesPerYear =
        setup.faults().isEmpty() && skim.downtimes().isEmpty()
            ? 3 * eventsPerNano * Time.LIMIT * chanceOfSilence()
            : Double.POSITIVE_INFINITY;
  }

  /** The case's setup with only its faults that last for ever. */
  static Setup.Builder builder(Case subject) {
    return subject.setup().toBuilder()
        .faults(standingFaults(subject))
        .start(Setup.Start.STABLE)
        .unevenLogs(false)
        .stopWhenRecovered(false);
  }

  static List<Fault> standingFaults(Case subject) {
    return subject.setup().faults().stream()
        .filter(fault -> fault.every() == null)
        .map(fault -> Fault.of(fault.effect()))
        .toList();
  }

  /** For how long to watch each settled state. */
  long sampleNanos(boolean ordinary) {
    boolean isNoisy = mostOutagesPerYear > NEGLIGIBLE;
    boolean mayFlap = subject.setup().faults().stream().anyMatch(f -> f.effect().onlySlows());
    int outages =
        isNoisy && ordinary ? SAMPLE_FOR_NOISE : isNoisy || mayFlap ? SAMPLE_FOR_FLAPPING : 0;
    return Math.round(outages * outageNanos);
  }

  /** The longest of a few rounds of the procedure, with nothing else going wrong. */
  long roundNanos() {
    List<Step> steps = subject.setup().procedure().steps();
    Procedure spaced = new Procedure(steps, Time.LIMIT / TRIAL_ROUNDS + 1);
    ProcedureFigures rounds =
        Objects.requireNonNull(skim(setup.toBuilder().procedure(spaced).build()).procedure());
    List<Long> finished = rounds.roundNanos().stream().filter(n -> n != Outage.UNFINISHED).toList();
    if (2 * finished.size() < rounds.roundNanos().size()) {
      ProcedureFigures.Stuck stuck = rounds.stuck();
      throw new BadInput(
          subject.title()
              + ": the procedure cannot be repeated, since even without faults it "
              + (stuck == null
                  ? "does not end"
                  : "gets stuck at step %s (%s): %s"
                      .formatted(stuck.step(), stuck.action(), stuck.reason())));
    }
    return Collections.max(finished);
  }

  private Skim skim(Setup some) {
    Skim skim = new Simulator(some, subject.protocol()).skim(subject.seed(), 0, 0);
    requireUncapped(subject, skim.cap());
    return skim;
  }

  static void requireUncapped(Case subject, @Nullable Cap cap) {
    if (cap != null) {
      throw new BadInput(
          subject.title() + ": a trial stopped at " + cap.advice() + ", and so shows nothing");
    }
  }

  /**
   * The most that the chance can be of a packet being held up for long enough to matter. That is
   * taken to be a quarter of what the detection time leaves after a heartbeat.
   */
  private double chanceOfSilence() {
    Protocol protocol = subject.protocol();
    Network network = setup.network();
    double margin = (protocol.detectionNanos() - protocol.heartbeatNanos()) / 4.0;
    Workload workload = setup.workload();
    if (workload != null) {
      margin = Math.min(margin, workload.patience().timeoutNanos() / 2.0);
      margin -= workload.access().latency() == null ? 0 : jitter(workload.access().latency());
    }
    margin -= jitter(network.latency());
    margin -=
        setup.members().stream()
            .map(Member::host)
            .mapToDouble(h -> jitter(h.processing()) + (setup.hasWrites() ? jitter(h.fsync()) : 0))
            .max()
            .orElseThrow();
    if (margin <= 0) {
      return Double.POSITIVE_INFINITY;
    }
    // Each attempt fails if the packet or its acknowledgement is lost.
    return FREAK + StrictMath.pow(Math.min(1, 2 * network.loss()), attemptsWithin(margin));
  }

  private static double jitter(Distribution delay) {
    return (double) (delay.quantileNanos(1 - FREAK) - delay.medianNanos());
  }

  private int attemptsWithin(double nanos) {
    int attempts = 1;
    double wait =
        1.25 * (setup.network().minRtoNanos() + subject.cluster().longestRoundTripNanos());
    for (; wait <= nanos; wait *= 2) {
      attempts++;
    }
    return setup.network().transport() == Network.Transport.TCP
        ? attempts
        : (int) Math.min(attempts, 1 + nanos / subject.protocol().heartbeatNanos());
  }
}
