package electsim.scenarios.run;

import electsim.core.model.Time;
import electsim.scenarios.Case;
import electsim.scenarios.results.Result;
import electsim.scenarios.stats.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * The threads of one run. Each claims the next range of trials, sized to take it a few
 * milliseconds, and the calling thread receives the finished ranges in order through a short queue.
 * So slow trials are shared out one by one, fast ones in thousands, and memory stays flat.
 */
final class ParallelRun {
  /** Hears of each finished range, in the order of cases and trials. */
  interface Listener<E extends Exception> {
    void accept(FinishedRange finished) throws E;
  }

  private record Range(
      CaseRun caseRun, long first, long count, CompletableFuture<FinishedRange> finished) {}

  private static final long RANGE_NANOS = 20 * Time.MILLISECOND;
  private static final long MAX_GROWTH = 8;
  private static final long MAX_RANGE = 16_384;

  /** Bounds the trials whose CSV rows wait in memory, however many threads there are. */
  private static final long MAX_QUEUED_TRIALS = 131_072;

  private final List<CaseRun> cases;
  private final int threads;
  private final @Nullable CsvLayout layout;
  private final BlockingQueue<CompletableFuture<FinishedRange>> queue;
  private final long maxRange;
  private int nextCase;
  private long nextTrial = 1;

  ParallelRun(List<Case> cases, int threads, @Nullable CsvLayout layout) {
    int window = 8 * threads;
    this.cases = cases.stream().map(CaseRun::new).toList();
    this.threads = threads;
    this.layout = layout;
    this.queue = new ArrayBlockingQueue<>(window);
    this.maxRange = layout == null ? MAX_RANGE : MAX_QUEUED_TRIALS / window;
  }

  <E extends Exception> List<Result> run(Listener<E> listener) throws E {
    ExecutorService pool = Executors.newFixedThreadPool(threads, ParallelRun::daemon);
    try {
      long left = cases.stream().mapToLong(caseRun -> caseRun.subject.trials()).sum();
      List<Future<?>> workers = new ArrayList<>();
      for (int i = 0; i < Math.min(threads, left); i++) {
        workers.add(pool.submit(new Worker()::work));
      }
      while (left > 0) {
        FinishedRange finished = queue.take().get();
        listener.accept(finished);
        left -= finished.trials();
      }
      for (Future<?> worker : workers) {
        worker.get();
      }
      return cases.stream().map(CaseRun::result).toList();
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

  /** The next trials: {@code wanted} if they are of the case {@code known}, or one to time. */
  private synchronized @Nullable Range claim(@Nullable CaseRun known, long wanted)
      throws InterruptedException {
    if (nextCase == cases.size()) {
      return null;
    }
    CaseRun caseRun = cases.get(nextCase);
    long left = caseRun.subject.trials() - nextTrial + 1;
    long count = caseRun.equals(known) ? Math.min(wanted, left) : 1;
    Range range = new Range(caseRun, nextTrial, count, new CompletableFuture<>());
    queue.put(range.finished());
    nextTrial = count == left ? 1 : nextTrial + count;
    nextCase += count == left ? 1 : 0;
    return range;
  }

  private final class Worker {
    private @Nullable CaseRun caseRun;
    private @Nullable Shift shift;
    private long wanted = 1;

    @Nullable Void work() throws InterruptedException {
      for (Range range = claim(caseRun, wanted); range != null; range = claim(caseRun, wanted)) {
        try {
          range.finished().complete(run(range));
        } catch (RuntimeException | Error fault) {
          shift = null; // The fault may be a lack of memory.
          range.finished().completeExceptionally(fault);
          return null;
        }
      }
      handIn();
      return null;
    }

    private FinishedRange run(Range range) {
      if (shift == null || !range.caseRun().equals(caseRun)) {
        handIn();
        caseRun = range.caseRun();
        shift = new Shift(caseRun.subject);
      }
      FinishedRange finished = new FinishedRange(range.caseRun().subject, range.count(), layout);
      long began = System.nanoTime();
      shift.run(range.first(), range.count(), finished::add);
      long fitting = RANGE_NANOS * range.count() / Math.max(1, System.nanoTime() - began);
      wanted = Math.max(1, Math.min(Math.min(fitting, MAX_GROWTH * range.count()), maxRange));
      return finished;
    }

    private void handIn() {
      if (caseRun != null && shift != null) {
        caseRun.take(shift.tally());
      }
    }
  }

  /** A case, whose tally gives way to its far smaller result once every thread has handed in. */
  private static final class CaseRun {
    private final Case subject;
    private @Nullable Tally tally;
    private @Nullable Result result;

    CaseRun(Case subject) {
      this.subject = subject;
    }

    synchronized void take(Tally part) {
      if (tally == null) {
        tally = part;
      } else {
        tally.merge(part);
      }
      if (tally.trials() == subject.trials()) {
        result = tally.result(subject);
        tally = null;
      }
    }

    synchronized Result result() {
      return Objects.requireNonNull(result);
    }
  }
}
