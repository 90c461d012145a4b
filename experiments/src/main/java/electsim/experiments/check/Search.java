package electsim.experiments.check;

import electsim.core.result.Cap;
import electsim.scenarios.Case;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;

/**
 * Runs the schedules of one case, a block at a time. It decides only between blocks whether to go
 * on, so that what it finds does not depend on the number of threads.
 */
final class Search {
  // Blocks grow, so that a plain failure is reported at once and a long search fills many cores.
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
  private final Map<Failure, List<Witness>> witnesses = new EnumMap<>(Failure.class);
  private long schedules;
  private long changingMembers;
  private final Map<Cap, Long> caps = new EnumMap<>(Cap.class);

  private Search(Testbed testbed) {
    this.testbed = testbed;
  }

  /** Runs them all, unless it finds split brain: nothing graver would be left to find. */
  static Search run(Testbed testbed, ForkJoinPool pool, LongConsumer progress) {
    Search search = new Search(testbed);
    Case subject = testbed.subject();
    while (search.schedules < subject.trials() && !search.hasSeenEnough()) {
      long wanted = Math.max(FIRST_BLOCK, Math.min(search.schedules, LARGEST_BLOCK));
      long size = Math.min(wanted, subject.trials() - search.schedules);
      search.runBlock(size, pool);
      progress.accept(size);
    }
    progress.accept(subject.trials() - search.schedules);
    return search;
  }

  private boolean hasSeenEnough() {
    return count(Failure.SPLIT_BRAIN) >= (schedules < PATIENCE ? KEPT : 1);
  }

  private void runBlock(long size, ForkJoinPool pool) {
    List<ForkJoinTask<Run>> running =
        LongStream.rangeClosed(schedules + 1, schedules + size)
            .mapToObj(number -> pool.submit(() -> runOne(number)))
            .toList();
    for (ForkJoinTask<Run> task : running) {
      Run run = task.join();
      changingMembers += run.schedule.changesMembers() ? 1 : 0;
      Cap cap = run.outcome.cap();
      if (cap != null) {
        caps.merge(cap, 1L, Long::sum);
      }
      for (Failure failure : run.outcome.failures()) {
        keep(new Witness(failure, run.schedule, run.outcome));
      }
    }
    schedules += size;
  }

  private record Run(Schedule schedule, Outcome outcome) {}

  private Run runOne(long number) {
    Schedule schedule = testbed.draw(number);
    return new Run(schedule, testbed.run(schedule));
  }

  private void keep(Witness witness) {
    counts.merge(witness.failure(), 1L, Long::sum);
    List<Witness> kept = witnesses.computeIfAbsent(witness.failure(), any -> new ArrayList<>());
    kept.add(witness);
    kept.sort(Witness.BEST_FIRST);
    if (kept.size() > KEPT) {
      kept.remove(KEPT);
    }
  }

  /** The simplest schedule that can be had for a failure that was found. */
  Schedule shrink(Failure failure) {
    boolean gravest = failure.isFatal() && failure == failures().get(0);
    Shrinker shrinker = new Shrinker(testbed, gravest ? EVENTS_FOR_GRAVEST : EVENTS_FOR_OTHERS);
    return shrinker.shrink(witnesses.getOrDefault(failure, List.of()));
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
