package electsim.experiments.check;

import com.fasterxml.jackson.databind.node.ObjectNode;
import electsim.core.api.Protocol;
import electsim.core.engine.Simulator;
import electsim.core.model.Member;
import electsim.core.model.Procedure;
import electsim.core.model.Setup;
import electsim.core.model.Step;
import electsim.core.model.Target;
import electsim.core.model.Time;
import electsim.core.model.Workload;
import electsim.core.model.Workload.Patience;
import electsim.core.result.Trial;
import electsim.scenarios.Case;
import electsim.scenarios.Draft;
import electsim.scenarios.Scenario;
import electsim.scenarios.format.FaultFormat;
import electsim.scenarios.format.StepFormat;
import electsim.scenarios.input.Json;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The cluster of one case: draws its schedules, runs them, and writes them as scenarios. */
final class Testbed {
  private final Case subject;
  private final Protocol protocol;

  /** The scenario's own procedure, which every schedule then has. */
  private final List<Step> given;

  // The case alone, and with the spares that drawn procedures need.
  private final Scenario plain;
  private final Scenario withSpares;

  Testbed(Scenario scenario, Case subject) {
    this.subject = subject;
    this.protocol = subject.protocol();
    this.given = subject.setup().procedure().steps();
    this.plain = scenario.only(subject);
    this.withSpares = given.isEmpty() ? Spares.addTo(plain) : plain;
  }

  Case subject() {
    return subject;
  }

  boolean hasOwnProcedure() {
    return !given.isEmpty();
  }

  /** The schedule of this number, which depends on nothing but the case and its seed. */
  Schedule draw(long number) {
    return RandomSchedules.draw(this, number);
  }

  Case withSpares() {
    return withSpares.cases().get(0);
  }

  Case clusterFor(Schedule schedule) {
    return scenarioFor(schedule).cases().get(0);
  }

  Outcome run(Schedule schedule) {
    Case cluster = clusterFor(schedule);
    Setup setup =
        cluster.setup().toBuilder()
            .faults(schedule.faults())
            .procedure(new Procedure(steps(schedule), 0))
            .workload(Workload.writes(schedule.writesPerSecond()).with(patience()))
            .duration(0)
            .stopWhenRecovered(true)
            .build();
    Simulator simulator = new Simulator(setup, cluster.protocol());
    Trial trial;
    try {
      trial = simulator.run(schedule.seed(), Schedule.TRIAL);
    } catch (RuntimeException thrown) {
      return Outcome.THROWN;
    }
    Set<Failure> failures = Failure.in(trial);
    if (!hasOwnProcedure()) {
      failures.remove(Failure.STUCK_PROCEDURE); // A system may well refuse what chance asks of it.
    }
    return Outcome.of(trial, failures, protocol.heartbeatNanos());
  }

  /** A scenario of the one case that runs just what {@link #run} does. */
  Draft write(Schedule schedule) {
    ObjectNode workload =
        Json.object()
            .put("writesPerSecond", schedule.writesPerSecond())
            .put("timeout", Time.format(patience().timeoutNanos()))
            .put("retries", patience().retries());
    List<Step> steps = steps(schedule);
    return scenarioFor(schedule)
        .edit()
        .with("faults", FaultFormat.write(schedule.faults()))
        .with("procedure", steps.isEmpty() ? null : StepFormat.write(steps))
        .with("procedureEvery", null)
        .with("workload", workload)
        .with("duration", null)
        .with("stopWhenRecovered", true)
        .with("trials", Schedule.TRIAL)
        .with("seed", schedule.seed());
  }

  /** The added spares are left out unless the schedule names one. */
  private Scenario scenarioFor(Schedule schedule) {
    Stream<Target> named =
        Stream.concat(
            schedule.steps().stream().flatMap(step -> step.targets().stream()),
            schedule.faults().stream().flatMap(fault -> fault.effect().targets().stream()));
    return named.anyMatch(target -> target instanceof Target.Id node && !isGiven(node.id()))
        ? withSpares
        : plain;
  }

  private boolean isGiven(int id) {
    return subject.setup().members().stream().map(Member::id).anyMatch(given -> given == id);
  }

  /** Any step can be made to time out by a long enough fault, so the operator waits faults out. */
  private List<Step> steps(Schedule schedule) {
    if (!hasOwnProcedure()) {
      return schedule.steps();
    }
    long faultyNanos = Timing.end(schedule.faults()) - Timing.start(schedule.faults());
    long extraNanos = (faultyNanos + Time.SECOND - 1) / Time.SECOND * Time.SECOND;
    return given.stream()
        .map(
            step ->
                step.optional()
                    ? step
                    : step.givingUpAfter(Math.min(Time.LIMIT, step.timeoutNanos() + extraNanos)))
        .toList();
  }

  /** Clients wait out a slow write, so that it counts as acknowledged, and never retry. */
  private Patience patience() {
    long timeoutNanos = Math.max(5 * Time.SECOND, Math.min(protocol.detectionNanos(), Time.LIMIT));
    Patience usual = Patience.DEFAULT;
    return new Patience(timeoutNanos, 0, usual.backoffNanos(), usual.maxOutstanding());
  }
}
