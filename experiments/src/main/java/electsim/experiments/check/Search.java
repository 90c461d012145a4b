package electsim.experiments.check;

import electsim.core.result.Cap;
import electsim.experiments.check.Outcome.Split;
import electsim.scenarios.run.Job;
import electsim.scenarios.run.PortableScenario;
import electsim.scenarios.run.Runner;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the schedules of one case. It reads their outcomes in order, so what it finds does not
 * depend on the workers, and decides after each block whether to go on.
 */
final class Search {
  // Blocks grow, so that a plain failure is reported at once and a rare one has time to show again.
  private static final int FIRST_BLOCK = 25;
  private static final int LARGEST_BLOCK = 1000;

  /** After so many schedules, one case of split brain is enough to stop for. */
  private static final int PATIENCE = 200;

  /** Shrinking can end in a local minimum, so it is tried from several schedules. */
  private static final int KEPT = 4;

  // Bounds on the work of shrinking that, unlike a clock, give every machine the same result.
  private static final long EVENTS_FOR_GRAVEST = 200_000_000;
  private static final long EVENTS_FOR_OTHERS = 3_000_000;

  private final Testbed testbed;
  private final Map<Failure, Long> counts = new EnumMap<>(Failure.class);
  private final Map<Failure, List<Lead>> leads = new EnumMap<>(Failure.class);
  private long schedules;
  private long changingMembers;
  private final Map<Cap, Long> caps = new EnumMap<>(Cap.class);

  private long blockEnd;

  /** A schedule's outcome in brief, which is all that a worker sends back. */
  private record Run(boolean changesMembers, @Nullable Cap cap, List<Lead> leads)
      implements Serializable {}

  /** A schedule that shows a failure, and how well. It is run again if it is to be shrunk. */
  private record Lead(Failure failure, long number, Split split, long size)
      implements Serializable {
    static final Comparator<Lead> BEST_FIRST =
        Comparator.comparing(Lead::split).thenComparingLong(Lead::size);
  }

  /** Runs schedules on whichever machine it finds itself. */
  private static final class Prober implements Job.Work<List<Run>> {
    private static final long serialVersionUID = 1;

    private final PortableScenario scenario;
    private final int index;
    private transient @Nullable Testbed testbed;

    Prober(PortableScenario scenario, int index) {
      this.scenario = scenario;
      this.index = index;
    }

    synchronized Testbed testbed() {
      if (testbed == null) {
        testbed = new Testbed(scenario.get(), scenario.subject(index));
      }
      return testbed;
    }

    @Override
    public List<Run> run(LongStream numbers) {
      return numbers.mapToObj(this::runOne).toList();
    }

    private Run runOne(long number) {
      Schedule schedule = testbed().draw(number);
      Outcome outcome = testbed().run(schedule);
      List<Lead> leads =
          outcome.failures().stream()
              .map(failure -> new Witness(failure, schedule, outcome))
              .map(seen -> new Lead(seen.failure(), number, seen.split(), schedule.size()))
              .toList();
      return new Run(schedule.changesMembers(), outcome.cap(), leads);
    }
  }

  private Search(Testbed testbed) {
    this.testbed = testbed;
  }

  /** Runs all of a case's, unless it finds split brain: nothing graver would be left to find. */
  static Search run(PortableScenario scenario, int index, Runner runner) {
    Prober prober = new Prober(scenario, index);
    Search search = new Search(prober.testbed());
    long trials = scenario.subject(index).trials();
    runner
        .workers()
        .run(
            List.of(new Job<>(1, trials, prober)),
            (job, runs) -> runs.stream().allMatch(run -> search.take(run, runner.progress())));
    runner.progress().accept(trials - search.schedules);
    return search;
  }

  /** Takes the next schedule's outcome, and tells whether to go on. */
  private boolean take(Run run, LongConsumer progress) {
    if (schedules == blockEnd) {
      blockEnd += Math.max(FIRST_BLOCK, Math.min(schedules, LARGEST_BLOCK));
    }
    schedules++;
    progress.accept(1);
    changingMembers += run.changesMembers ? 1 : 0;
    if (run.cap != null) {
      caps.merge(run.cap, 1L, Long::sum);
    }
    run.leads.forEach(this::keep);
    return schedules < blockEnd || count(Failure.SPLIT_BRAIN) < (schedules < PATIENCE ? KEPT : 1);
  }

  private void keep(Lead lead) {
    counts.merge(lead.failure(), 1L, Long::sum);
    List<Lead> kept = leads.computeIfAbsent(lead.failure(), any -> new ArrayList<>());
    kept.add(lead);
    kept.sort(Lead.BEST_FIRST);
    if (kept.size() > KEPT) {
      kept.remove(KEPT);
    }
  }

  /** The simplest schedule that can be had for a failure that was found. */
  Schedule shrink(Failure failure) {
    boolean gravest = failure.isFatal() && failure == failures().get(0);
    Shrinker shrinker = new Shrinker(testbed, gravest ? EVENTS_FOR_GRAVEST : EVENTS_FOR_OTHERS);
    return shrinker.shrink(
        leads.getOrDefault(failure, List.of()).stream()
            .map(lead -> testbed.draw(lead.number))
            .map(schedule -> new Witness(failure, schedule, testbed.run(schedule)))
            .toList());
  }

  Testbed testbed() {
    return testbed;
  }

  /** The gravest first. */
  List<Failure> failures() {
    return List.copyOf(counts.keySet());
  }

  long count(Failure failure) {
    return counts.getOrDefault(failure, 0L);
  }

  long schedules() {
    return schedules;
  }

  long changingMembers() {
    return changingMembers;
  }

  /** The caps that schedules stopped at. */
  List<Cap> caps() {
    return List.copyOf(caps.keySet());
  }

  long capped() {
    return caps.values().stream().mapToLong(Long::longValue).sum();
  }
}
