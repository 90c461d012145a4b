package electsim.experiments.tune;

import electsim.core.api.Protocol;
import electsim.core.engine.Simulator;
import electsim.core.model.Setup;
import electsim.core.model.Time;
import electsim.core.result.Outage;
import electsim.core.result.Trial;
import electsim.scenarios.input.BadInput;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;

/**
 * Measures one problem's candidates. Trials run ahead on all threads but are read in order, and
 * each decision to stop rests on those read so far, so the number of threads changes nothing.
 */
final class CandidateRunner {
  /** Enough work for a task to be worth handing to a thread. */
  private static final long BATCH_EVENTS = 30_000;

  private static final int MAX_BATCH_TRIALS = 256;

  /** With fewer there is no p99 to speak of, so these run whatever the time. */
  private static final int LEAST_FAILOVER_TRIALS = 100;

  private final Problem problem;
  private final ForkJoinPool pool;
  private final TimeLimit timeLimit;
  private long events;
  private double simulatedNanos;

  CandidateRunner(Problem problem, ForkJoinPool pool, TimeLimit timeLimit) {
    this.problem = problem;
    this.pool = pool;
    this.timeLimit = timeLimit;
  }

  /** Goes on from {@code begun} until it has seen {@code enough}, or the time is up. */
  Observation observe(
      Candidate candidate,
      boolean hurried,
      long seed,
      Observation begun,
      Predicate<Observation> enough) {
    if (begun.trials() > 0 && enough.test(begun)) {
      return begun;
    }
    Background background = problem.background();
    long timeoutNanos = candidate.timeoutNanos();
    Background.Quiet quiet =
        hurried ? background.hurried(timeoutNanos) : background.quiet(timeoutNanos);
    Observation[] seen = {begun};
    run(
        candidate,
        quiet.setup(),
        seed,
        begun.trials() + 1,
        trial -> {
          double nanos = Math.max(1, trial.simulatedNanos());
          long elections = background.needlessElections(trial);
          Observation one =
              new Observation(
                  1,
                  trial.events(),
                  nanos,
                  nanos * quiet.haste(),
                  elections,
                  (double) elections * elections,
                  trial.outages().size(),
                  trial.violations().any() ? 1 : 0);
          seen[0] = seen[0].plus(one);
          return enough.test(seen[0]) || timeLimit.hasPassed();
        });
    return seen[0];
  }

  /**
   * Times a loss. It stops early once so many outages have never ended that p99 cannot be known.
   */
  Failover failover(Candidate candidate, Loss loss, long seed, long trials) {
    List<Long> times = new ArrayList<>();
    long[] unfinished = {0};
    run(
        candidate,
        problem.background().with(loss, candidate.timeoutNanos()),
        seed,
        1,
        trial -> {
          loss.failoverNanos(trial)
              .ifPresent(
                  nanos -> {
                    times.add(nanos);
                    unfinished[0] += nanos == Outage.UNFINISHED ? 1 : 0;
                  });
          return trial.number() >= trials
              || unfinished[0] > trials / 100
              || (trial.number() >= LEAST_FAILOVER_TRIALS && timeLimit.hasPassed());
        });
    return Failover.of(loss.name(), times);
  }

  /** The highest p99 among some losses, in milliseconds. */
  double worstP99Ms(Candidate candidate, List<Loss> losses, long seed, long trials) {
    return Failover.worstP99Ms(
        losses.stream().map(loss -> failover(candidate, loss, seed, trials)).toList());
  }

  private void run(Candidate candidate, Setup setup, long seed, long first, Predicate<Trial> done) {
    Protocol protocol = candidate.protocol(problem.subject(), setup);
    Deque<ForkJoinTask<List<Trial>>> ahead = new ArrayDeque<>();
    AtomicBoolean over = new AtomicBoolean();
    long next = first;
    long size = 1;
    try {
      while (true) {
        while (ahead.size() <= pool.getParallelism()) {
          long from = next;
          long to = from + size;
          ahead.add(pool.submit(() -> batch(new Simulator(setup, protocol), seed, from, to, over)));
          next = to;
        }
        for (Trial trial : ahead.remove().join()) {
          if (trial.capped()) {
            throw new BadInput(
                problem.subject().title()
                    + ": a trial stopped at the cap on events, and so shows nothing; raise maxEvents");
          }
          events += trial.events();
          simulatedNanos += trial.simulatedNanos();
          if (done.test(trial)) {
            return;
          }
          size = Math.min(MAX_BATCH_TRIALS, 1 + BATCH_EVENTS / (1 + trial.events()));
        }
      }
    } finally {
      over.set(true);
    }
  }

  private static List<Trial> batch(
      Simulator simulator, long seed, long from, long to, AtomicBoolean over) {
    List<Trial> trials = new ArrayList<>();
    for (long number = from; number < to && !over.get(); number++) {
      trials.add(simulator.run(seed, number));
    }
    return trials;
  }

  long events() {
    return events;
  }

  double simulatedMs() {
    return Time.toMillis(simulatedNanos);
  }
}
