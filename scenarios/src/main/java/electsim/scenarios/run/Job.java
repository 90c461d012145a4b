package electsim.scenarios.run;

import java.io.Serializable;
import java.util.concurrent.CancellationException;
import java.util.stream.LongStream;

/**
 * Numbered pieces of work, such as trials, which {@link Workers} cut into ranges as they see fit.
 * What is made of the ranges' results must therefore not depend on where the cuts fall.
 *
 * @param addsUp whether a result stays small however long its range is
 * @param work for other machines, it and its results must hold only what can be serialized; see
 *     {@link PortableScenario}
 */
public record Job<R>(long first, long count, boolean addsUp, Work<R> work) implements Serializable {
  /** Does a range of a job. Several threads call it at once. */
  public interface Work<R> extends Serializable {
    /** Takes the numbers in order. They throw once nobody wants the result any more. */
    R run(LongStream numbers);
  }

  /** A job whose results hold something for every number. */
  public Job(long first, long count, Work<R> work) {
    this(first, count, false, work);
  }

  /** Does a range. */
  public R run(long from, long size) {
    return work.run(LongStream.range(from, from + size).map(Job::unlessInterrupted));
  }

  /** Throws if nobody wants this thread's work any more. */
  public static void checkpoint() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("the run was interrupted");
    }
  }

  private static long unlessInterrupted(long number) {
    checkpoint();
    return number;
  }
}
