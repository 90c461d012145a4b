package electsim.algorithms.kraft;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;

/**
 * The one thread that runs a node's protocol, fsyncs included. It looks at its state, handles one
 * event, and looks again. While it waits, events queue and timeouts go unnoticed.
 *
 * <p>A handler changes the node's state at once. What others see of it, it passes to {@link #then},
 * so that it follows the waits that come before it.
 */
final class RaftThread {
  private final Runnable poll;
  private final Deque<Runnable> events = new ArrayDeque<>();
  private final Deque<Runnable> effects = new ArrayDeque<>();
  private final Runnable resume = this::resume;
  private boolean running;
  private boolean blocked;

  /** The thread runs {@code poll} between events: it checks the timeout and sends what is due. */
  RaftThread(Runnable poll) {
    this.poll = poll;
  }

  void submit(Runnable event) {
    events.add(event);
    wakeUp();
  }

  /** Has the thread poll, as soon as it is free. */
  void wakeUp() {
    if (running) {
      return;
    }
    running = true;
    while (!blocked) {
      poll.run();
      if (blocked || events.isEmpty()) {
        break;
      }
      events.remove().run();
    }
    running = false;
  }

  boolean isBlocked() {
    return blocked;
  }

  /** Runs an effect when the waits that have been asked for are over. */
  void then(Runnable effect) {
    if (blocked) {
      effects.add(effect);
    } else {
      effect.run();
    }
  }

  /** Waits, in turn, for something that calls back when it is done. */
  void block(Consumer<Runnable> start) {
    then(
        () -> {
          blocked = true;
          start.accept(resume);
        });
  }

  private void resume() {
    blocked = false;
    running = true;
    while (!blocked && !effects.isEmpty()) {
      effects.remove().run();
    }
    running = false;
    wakeUp();
  }
}
