package electsim.scenarios.run;

import java.util.List;

/** Whatever does jobs in parallel: this machine's {@link Threads}, or a cluster's executors. */
public interface Workers {
  /** Hears of finished ranges on the calling thread, in the order of the jobs and their numbers. */
  interface Listener<R> {
    /**
     * Takes a range's result, and tells whether more are wanted.
     *
     * @param job its place in the list
     */
    boolean accept(int job, R result);
  }

  /** Returns once all is done or no more is wanted. What a job throws is thrown here. */
  <R> void run(List<Job<R>> jobs, Listener<R> listener);
}
