package electsim.scenarios.run;

import electsim.core.model.Time;
import electsim.scenarios.input.BadInput;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * This machine's threads. Each claims the next range of a job, sized to take it some milliseconds,
 * and the calling thread receives the finished ranges in order through a short queue. So slow
 * trials are shared out one by one, fast ones in thousands, and memory stays flat.
 */
public record Threads(int count) implements Workers {
  public static final int MAX = 1024;

  private static final long RANGE_NANOS = 50 * Time.MILLISECOND;
  private static final long MAX_GROWTH = 8;
  private static final int RANGES_PER_THREAD = 8;

  /** Bounds the trials whose results wait in memory, however many threads there are. */
  private static final long MAX_QUEUED = 131_072;

  public Threads {
    if (count < 1 || count > MAX) {
      throw new BadInput("--threads must be from 1 to " + MAX + ", not " + count);
    }
  }

  @Override
  public <R> void run(List<Job<R>> jobs, Listener<R> listener) {
    Ranges<R> ranges = new Ranges<>(jobs, RANGES_PER_THREAD * count);
    ExecutorService pool = Executors.newFixedThreadPool(count, Threads::daemon);
    try {
      long left = jobs.stream().mapToLong(Job::count).sum();
      for (int i = 0; i < Math.min(count, left); i++) {
        pool.execute(ranges::work);
      }
      while (left > 0) {
        Range<R> range = ranges.queue.take();
        left = listener.accept(range.job(), range.result().get()) ? left - range.size() : 0;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("the run was interrupted");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } finally {
      pool.shutdownNow();
    }
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "trials");
    thread.setDaemon(true);
    return thread;
  }

  private record Range<R>(int job, long first, long size, CompletableFuture<R> result) {}

  /** What the threads of one run share. */
  private static final class Ranges<R> {
    private final List<Job<R>> jobs;
    private final BlockingQueue<Range<R>> queue;
    private final long largest;
    private int nextJob;
    private long claimed;

    Ranges(List<Job<R>> jobs, int window) {
      this.jobs = jobs;
      this.queue = new ArrayBlockingQueue<>(window);
      this.largest = MAX_QUEUED / window;
    }

    void work() {
      for (Range<R> range = claim(-1, 1); range != null; ) {
        long beganNanos = System.nanoTime();
        try {
          range.result().complete(jobs.get(range.job()).run(range.first(), range.size()));
        } catch (RuntimeException | Error fault) {
          range.result().completeExceptionally(fault);
          return;
        }
        long fitting = RANGE_NANOS * range.size() / Math.max(1, System.nanoTime() - beganNanos);
        long wanted = Math.min(fitting, MAX_GROWTH * range.size());
        range = claim(range.job(), Math.max(1, wanted));
      }
    }

    /** The next numbers: {@code wanted} if they are of the job {@code timed}, or one to time. */
    private synchronized @Nullable Range<R> claim(int timed, long wanted) {
      while (nextJob < jobs.size() && claimed == jobs.get(nextJob).count()) {
        nextJob++;
        claimed = 0;
      }
      if (nextJob == jobs.size()) {
        return null;
      }
      Job<R> job = jobs.get(nextJob);
      long most = job.addsUp() ? wanted : Math.min(wanted, largest);
      long size = nextJob == timed ? Math.min(most, job.count() - claimed) : 1;
      Range<R> range = new Range<>(nextJob, job.first() + claimed, size, new CompletableFuture<>());
      claimed += size;
      try {
        queue.put(range);
      } catch (InterruptedException unwanted) {
        return null;
      }
      return range;
    }
  }
}
