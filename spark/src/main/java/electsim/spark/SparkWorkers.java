package electsim.spark;

import electsim.core.model.Time;
import electsim.scenarios.run.Job;
import electsim.scenarios.run.Workers;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;

/**
 * Runs ranges of jobs as Spark tasks, in waves, so that the driver holds few results at a time and
 * can stop early. A range always gives the same result, so retries change nothing.
 *
 * @param tasks the most in one wave
 */
record SparkWorkers(JavaSparkContext spark, int tasks) implements Workers {
  private static final long FIRST_SIZE = 16;
  private static final int GROWTH = 8;

  /** Ranges grow until a wave takes so long, which makes the cost of starting one small. */
  private static final long WAVE_NANOS = 10 * Time.SECOND;

  private record Range(int job, long first, long size) implements Serializable {}

  @Override
  public <R> void run(List<Job<R>> jobs, Listener<R> listener) {
    Broadcast<List<Job<R>>> shared = spark.broadcast(new ArrayList<>(jobs));
    try {
      Cutter cutter = new Cutter(jobs);
      for (long size = FIRST_SIZE; cutter.left > 0; ) {
        long beganNanos = System.nanoTime();
        size = Math.min(size, (cutter.left + tasks - 1) / tasks);
        List<Range> wave = cutter.cut(tasks, size);
        List<R> results =
            spark
                .parallelize(wave, wave.size())
                .map(range -> shared.value().get(range.job()).run(range.first(), range.size()))
                .collect();
        for (int i = 0; i < wave.size(); i++) {
          if (!listener.accept(wave.get(i).job(), results.get(i))) {
            return;
          }
        }
        size *= System.nanoTime() - beganNanos < WAVE_NANOS ? GROWTH : 1;
      }
    } finally {
      shared.destroy(false);
    }
  }

  /** Cuts ranges off the jobs, in order. */
  private static final class Cutter {
    private final List<? extends Job<?>> jobs;
    private long left;
    private int next;
    private long taken;

    Cutter(List<? extends Job<?>> jobs) {
      this.jobs = jobs;
      this.left = jobs.stream().mapToLong(Job::count).sum();
    }

    List<Range> cut(int count, long largest) {
      List<Range> ranges = new ArrayList<>();
      while (left > 0 && ranges.size() < count) {
        Job<?> job = jobs.get(next);
        long size = Math.min(largest, job.count() - taken);
        if (size == 0) {
          next++;
          taken = 0;
        } else {
          ranges.add(new Range(next, job.first() + taken, size));
          taken += size;
          left -= size;
        }
      }
      return ranges;
    }
  }
}
