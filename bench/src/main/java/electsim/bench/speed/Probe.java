package electsim.bench.speed;

import com.sun.management.ThreadMXBean;
import electsim.core.model.Time;
import electsim.core.result.Trial;
import electsim.scenarios.Catalog;
import electsim.scenarios.Draft;
import electsim.scenarios.input.Json;
import electsim.scenarios.run.Shift;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;

/**
 * Runs a scenario's first case on one thread, statistics included, and prints what it costs once
 * warm. The arguments are the scenario and any number of {@code PATH=VALUE}.
 */
public final class Probe {
  private static final long WARM_UP_NANOS = 3 * Time.SECOND;
  private static final long TIMED_NANOS = 2 * Time.SECOND;

  private final Shift shift;
  private long nextTrial = 1;
  private long trials;
  private long events;
  private long messages;

  private Probe(Shift shift) {
    this.shift = shift;
  }

  public static void main(String[] arguments) {
    Draft draft = Draft.load(Path.of(arguments[0]), Catalog.installed());
    for (int i = 1; i < arguments.length; i++) {
      draft = draft.set(arguments[i]);
    }
    new Probe(new Shift(draft.check().cases().get(0))).measure();
  }

  private void measure() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    runFor(WARM_UP_NANOS);
    long bytesBefore = threads.getCurrentThreadAllocatedBytes();
    double seconds = runFor(TIMED_NANOS);
    long bytes = threads.getCurrentThreadAllocatedBytes() - bytesBefore;
    System.out.println(
        Json.MAPPER
            .createObjectNode()
            .put("trialsPerSecond", trials / seconds)
            .put("eventsPerSecond", events / seconds)
            .put("bytesPerEvent", (double) bytes / events)
            .put("messagesPerTrial", (double) messages / trials));
  }

  /** Runs whole trials for at least this long, and gives the seconds that they took. */
  private double runFor(long nanos) {
    trials = 0;
    events = 0;
    messages = 0;
    long startNanos = System.nanoTime();
    while (System.nanoTime() - startNanos < nanos) {
      long batch = 1 + trials / 100;
      shift.run(nextTrial, batch, this::count);
      nextTrial += batch;
    }
    return (System.nanoTime() - startNanos) / 1e9;
  }

  private void count(Trial trial) {
    if (trial.capped()) {
      throw new IllegalStateException("trial " + trial.number() + " was capped");
    }
    trials++;
    events += trial.events();
    messages += trial.traffic().messages();
  }
}
