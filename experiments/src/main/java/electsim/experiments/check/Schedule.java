package electsim.experiments.check;

import com.fasterxml.jackson.databind.node.ObjectNode;
import electsim.core.engine.Simulator;
import electsim.core.model.Fault;
import electsim.core.model.RandomFaults;
import electsim.core.model.Rng;
import electsim.core.model.Setup;
import electsim.core.model.Time;
import electsim.core.model.Workload;
import electsim.core.model.Workload.Patience;
import electsim.core.result.Trial;
import electsim.scenarios.Case;
import electsim.scenarios.Draft;
import electsim.scenarios.Scenario;
import electsim.scenarios.format.FaultFormat;
import electsim.scenarios.input.Json;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Set;

/** All that a check adds to a cluster. It is run as trial 1 of its seed. */
record Schedule(List<Fault> faults, double writesPerSecond, long seed) {
  static final long TRIAL = 1;

  /** Few writes leave logs equal, so that more nodes can win; many fall into narrow gaps. */
  private static final List<Integer> WRITES_PER_DETECTION = List.of(1, 4, 16);

  /** Keeps seeds within what every reader of JSON holds exactly. */
  private static final long SEED_BOUND = 1_000_000_000_000L;

  /** How long split brain lasted, if there was any. A longer one tells a reader more. */
  enum Split {
    ENDLESS,
    BEYOND_A_HEARTBEAT,
    BRIEF
  }

  /** What a run showed. */
  record Outcome(Set<Failure> failures, Split split, boolean capped, long events) {}

  /** The schedule of this number, which depends on nothing but the case and its seed. */
  static Schedule draw(Case subject, long number) {
    Rng rng = new Rng(Rng.derive(subject.seed(), number));
    long scaleNanos = subject.protocol().detectionNanos();
    double perSecond =
        (double) rng.pick(WRITES_PER_DETECTION)
            * Time.SECOND
            / Math.max(scaleNanos, Time.millis(10));
    // Several writes must fit in the time that a cluster gets to recover.
    double floor = 10.0 * Time.SECOND / Simulator.graceNanos(subject.protocol());
    return new Schedule(
        RandomFaults.draw(subject.setup().members(), scaleNanos, rng),
        new BigDecimal(Math.max(perSecond, floor), new MathContext(2)).doubleValue(),
        rng.below(SEED_BOUND));
  }

  Schedule with(List<Fault> others) {
    return new Schedule(others, writesPerSecond, seed);
  }

  /** The same faults under other chances. */
  Schedule reseeded() {
    return new Schedule(faults, writesPerSecond, new Rng(seed).below(SEED_BOUND));
  }

  Outcome run(Case subject) {
    Setup setup =
        subject.setup().toBuilder()
            .faults(faults)
            .workload(Workload.writes(writesPerSecond).with(patience(subject)))
            .duration(0)
            .stopWhenRecovered(true)
            .build();
    Simulator simulator = new Simulator(setup, subject.protocol());
    try {
      Trial trial = simulator.run(seed, TRIAL);
      return new Outcome(Failure.in(trial), split(trial, subject), trial.capped(), trial.events());
    } catch (RuntimeException thrown) {
      // The counterexample throws it again, where it is described.
      return new Outcome(Set.of(Failure.EXCEPTION), Split.BRIEF, false, 0);
    }
  }

  private static Split split(Trial trial, Case subject) {
    if (trial.violations().splitBrainAtEnd()) {
      return Split.ENDLESS;
    }
    return trial.leadership().splitBrainNanos() > subject.protocol().heartbeatNanos()
        ? Split.BEYOND_A_HEARTBEAT
        : Split.BRIEF;
  }

  /** Clients wait out a slow write, so that it counts as acknowledged, and never retry. */
  private static Patience patience(Case subject) {
    long timeoutNanos =
        Math.max(
            5 * Time.SECOND,
            Math.min(
                subject.protocol().detectionNanos(), Simulator.graceNanos(subject.protocol())));
    Patience usual = Patience.DEFAULT;
    return new Patience(timeoutNanos, 0, usual.backoffNanos(), usual.maxOutstanding());
  }

  /** A scenario of the one case that runs just what {@link #run} does. */
  Draft writeInto(Scenario scenario, Case subject) {
    ObjectNode workload =
        Json.object()
            .put("writesPerSecond", writesPerSecond)
            .put("timeout", Time.format(patience(subject).timeoutNanos()))
            .put("retries", patience(subject).retries());
    return scenario
        .only(subject)
        .edit()
        .with("faults", FaultFormat.write(faults))
        .with("workload", workload)
        .with("duration", null)
        .with("stopWhenRecovered", true)
        .with("trials", TRIAL)
        .with("seed", seed);
  }
}
