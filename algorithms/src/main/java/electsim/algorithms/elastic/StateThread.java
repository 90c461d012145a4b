package electsim.algorithms.elastic;

import electsim.core.api.Context;
import electsim.core.api.Timer;
import java.util.Comparator;
import java.util.PriorityQueue;

/**
 * A thread on which a node changes its cluster state. While a task waits, for a publication, a dial
 * or the disk, every other task waits too: removals, joins, stepping down.
 */
public final class StateThread {
  /** The real system's priorities, highest first. */
  public enum Priority {
    IMMEDIATE,
    URGENT,
    HIGH,
    NORMAL
  }

  private record Task(Priority priority, long number, Runnable action) {}

  private final PriorityQueue<Task> queue =
      new PriorityQueue<>(Comparator.comparing(Task::priority).thenComparingLong(Task::number));
  private final Timer wakeUp;
  private long submitted;
  private boolean blocked;

  public StateThread(Context context, String name) {
    wakeUp = context.timer(name, this::work);
  }

  public void submit(Priority priority, Runnable action) {
    queue.add(new Task(priority, submitted++, action));
    wake();
  }

  /** Keeps the thread for the running task, until {@link #unblock}. */
  public void block() {
    blocked = true;
  }

  public void unblock() {
    blocked = false;
    wake();
  }

  private void wake() {
    if (!blocked && !queue.isEmpty() && !wakeUp.isRunning()) {
      wakeUp.start(0);
    }
  }

  private void work() {
    while (!blocked && !queue.isEmpty()) {
      queue.remove().action().run();
    }
  }
}
