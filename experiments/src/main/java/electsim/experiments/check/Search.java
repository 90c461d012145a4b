package electsim.experiments.check;

import electsim.scenarios.Case;
import java.util.ArrayList;
import java.util.Comparator;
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
  private static final int BLOCK = 100;

  /** Shrinking can end in a local minimum, so it is tried from several schedules. */
  private static final int KEPT = 4;

  /**
   * A schedule that shows a failure.
   *
   * @param lasting whether that is split brain that never ends, which tells more than a brief one
   */
  private record Witness(Failure failure, boolean lasting, Schedule schedule) {
    static final Comparator<Witness> BEST_FIRST =
        Comparator.comparing((Witness witness) -> !witness.lasting)
            .thenComparingInt(witness -> witness.schedule.faults().size());

    boolean isMatchedBy(Schedule.Outcome outcome) {
      return outcome.failures().contains(failure) && (!lasting || outcome.splitAtEnd());
    }
  }

  private final Case subject;
  private final Map<Failure, Long> counts = new EnumMap<>(Failure.class);
  private final Map<Failure, List<Witness>> witnesses = new EnumMap<>(Failure.class);
  private long schedules;
  private long capped;

  private Search(Case subject) {
    this.subject = subject;
  }

  /** Runs them all, unless it finds split brain: nothing graver would be left to find. */
  static Search run(Case subject, ForkJoinPool pool, LongConsumer progress) {
    Search search = new Search(subject);
    while (search.schedules < subject.trials() && search.count(Failure.SPLIT_BRAIN) == 0) {
      long size = Math.min(BLOCK, subject.trials() - search.schedules);
      search.runBlock(size, pool);
      progress.accept(size);
    }
    progress.accept(subject.trials() - search.schedules);
    return search;
  }

  private void runBlock(long size, ForkJoinPool pool) {
    List<Schedule> block =
        LongStream.rangeClosed(schedules + 1, schedules + size)
            .mapToObj(number -> Schedule.draw(subject, number))
            .toList();
    List<ForkJoinTask<Schedule.Outcome>> running =
        block.stream().map(each -> pool.submit(() -> each.run(subject))).toList();
    for (int i = 0; i < block.size(); i++) {
      Schedule.Outcome outcome = running.get(i).join();
      capped += outcome.capped() ? 1 : 0;
      for (Failure failure : outcome.failures()) {
        boolean lasting = failure == Failure.SPLIT_BRAIN && outcome.splitAtEnd();
        keep(new Witness(failure, lasting, block.get(i)));
      }
    }
    schedules += size;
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
    List<Schedule> shrunk = new ArrayList<>();
    for (Witness witness : witnesses.getOrDefault(failure, List.of())) {
      Schedule schedule = Shrinker.shrink(subject, witness::isMatchedBy, witness.schedule());
      if (schedule.faults().size() <= 1) {
        return schedule;
      }
      shrunk.add(schedule);
    }
    return shrunk.stream()
        .min(Comparator.comparingInt(schedule -> schedule.faults().size()))
        .orElseThrow();
  }

  Case subject() {
    return subject;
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

  long capped() {
    return capped;
  }
}
