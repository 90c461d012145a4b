package electsim.experiments.tune;

import electsim.core.api.Protocol;
import electsim.core.engine.Simulator;
import electsim.core.model.Setup;
import electsim.core.model.Time;
import electsim.core.result.Cap;
import electsim.core.result.Outage;
import electsim.core.result.Skim;
import electsim.core.result.Trial;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.run.Job;
import electsim.scenarios.run.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Measures one problem's candidates. Trials run ahead on all threads but are read in order, and
 * each decision to stop rests on those read so far, so the number of threads changes nothing.
 */
final class CandidateRunner {
  /** With fewer there is no p99 to speak of, so these run whatever the time. */
  private static final int LEAST_FAILOVER_TRIALS = 100;

  private static final long FIRST_JOB_TRIALS = 8;

  /** Failovers that take more events than this are timed in fewer trials than were asked for. */
  private static final long EVENTS_PER_FAILOVER = 5000;

  /** What one trial showed, and what it cost. */
  private record Measured<T>(T result, long events, long simulatedNanos, @Nullable Cap cap) {
    static <T> Measured<T> of(Trial trial, T result) {
      return new Measured<>(result, trial.events(), trial.simulatedNanos(), trial.cap());
    }
  }

  private final Problem problem;
  private final Budget budget;
  private final Workers workers;
  private final TimeLimit timeLimit;
  private long events;
  private double simulatedNanos;

  CandidateRunner(Problem problem, Budget budget, Workers workers, TimeLimit timeLimit) {
    this.problem = problem;
    this.budget = budget;
    this.workers = workers;
    this.timeLimit = timeLimit;
  }

  /** Goes on from {@code begun} until it has seen {@code enough}, or the time is up. */
  Observation observe(
      Candidate candidate, long seed, Observation begun, Predicate<Observation> enough) {
    if (begun.trials() > 0 && enough.test(begun)) {
      return begun;
    }
    Observation[] seen = {begun};
    Predicate<Observation> done =
        one -> {
          seen[0] = seen[0].plus(one);
          return enough.test(seen[0]) || timeLimit.hasPassed();
        };
    Background background = problem.background();
    long timeoutNanos = candidate.timeoutNanos();
    long slackNanos =
        timeoutNanos
            - problem.protocol(candidate).heartbeatNanos()
            - problem.subject().cluster().longestRoundTripNanos();
    long first = begun.trials() + 1;
    if (background.canBeSkimmed(timeoutNanos, slackNanos, budget)) {
      Background.Skimmed skimmed = background.skimmed(timeoutNanos, budget);
      run(
          candidate,
          skimmed.setup(),
          first,
          Long.MAX_VALUE,
          (simulator, number) -> {
            Skim skim = simulator.skim(seed, number, skimmed.sampleNanos());
            return new Measured<>(
                Observation.of(skim, skimmed), skim.events(), skim.simulatedNanos(), skim.cap());
          },
          done);
    } else {
      run(
          candidate,
          background.quiet(timeoutNanos),
          first,
          Long.MAX_VALUE,
          (simulator, number) -> {
            Trial trial = simulator.run(seed, number);
            return Measured.of(trial, Observation.of(trial, background));
          },
          done);
    }
    return seen[0];
  }

  /** Times a loss for the report. */
  Failover failover(Candidate candidate, Loss loss, long seed, long trials) {
    Setup setup = problem.background().with(loss, candidate.timeoutNanos());
    return time(candidate, loss, setup, seed, trials, trials * EVENTS_PER_FAILOVER);
  }

  /**
   * Estimates the highest p99 among some losses, in milliseconds. Clients are left out: they change
   * an election little, and their retries can cost a hundred times as much.
   */
  double worstP99Ms(
      Candidate candidate, List<Loss> losses, long seed, long trials, long mostEvents) {
    List<Failover> failovers = new ArrayList<>();
    for (Loss loss : losses) {
      Setup setup = problem.background().with(loss, candidate.timeoutNanos());
      Setup idle = setup.toBuilder().workload(null).build();
      failovers.add(time(candidate, loss, idle, seed, trials, mostEvents));
    }
    return Failover.worstP99Ms(failovers);
  }

  /**
   * Takes so many trials, or those that {@code mostEvents} buy. It stops early once so many outages
   * have never ended that p99 cannot be known.
   */
  private Failover time(
      Candidate candidate, Loss loss, Setup setup, long seed, long trials, long mostEvents) {
    List<Long> times = new ArrayList<>();
    long eventsBefore = events;
    long[] count = {0};
    long[] unfinished = {0};
    run(
        candidate,
        setup,
        1,
        trials,
        (simulator, number) -> {
          Trial trial = simulator.run(seed, number);
          return Measured.of(trial, loss.failoverNanos(trial));
        },
        (OptionalLong nanos) -> {
          nanos.ifPresent(times::add);
          unfinished[0] += nanos.equals(OptionalLong.of(Outage.UNFINISHED)) ? 1 : 0;
          return unfinished[0] > trials / 100
              || (++count[0] >= LEAST_FAILOVER_TRIALS
                  && (events - eventsBefore >= mostEvents || timeLimit.hasPassed()));
        });
    return Failover.of(loss.name(), times);
  }

  /** Runs so many trials, or until one's result is the last that is wanted. */
  private <T> void run(
      Candidate candidate,
      Setup setup,
      long first,
      long count,
      BiFunction<Simulator, Long, Measured<T>> trial,
      Predicate<T> isLast) {
    Protocol protocol = candidate.protocol(problem.subject(), setup);
    Job.Work<List<Measured<T>>> work =
        numbers -> {
          Simulator simulator = new Simulator(setup, protocol, Job::checkpoint);
          return numbers.mapToObj(number -> trial.apply(simulator, number)).toList();
        };
    boolean[] wanted = {true};
    // Jobs double in size, so that the workers never run far past the last trial that is wanted.
    for (long done = 0; wanted[0] && done < count; ) {
      long size = Math.min(count - done, Math.max(FIRST_JOB_TRIALS, done));
      workers.run(
          List.of(new Job<>(first + done, size, work)),
          (job, range) -> {
            wanted[0] = range.stream().noneMatch(one -> isLast.test(take(one)));
            return wanted[0];
          });
      done += size;
    }
  }

  private <T> T take(Measured<T> trial) {
    Cap cap = trial.cap();
    if (cap != null) {
      throw new BadInput(
          problem.subject().title()
              + ": a trial shows nothing, since it stopped at "
              + cap.advice());
    }
    events += trial.events();
    simulatedNanos += trial.simulatedNanos();
    return trial.result();
  }

  long events() {
    return events;
  }

  double simulatedMs() {
    return Time.toMillis(simulatedNanos);
  }
}
