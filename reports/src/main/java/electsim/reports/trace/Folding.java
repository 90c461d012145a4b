package electsim.reports.trace;

import electsim.core.trace.TraceEvent;
import electsim.core.trace.TraceEvent.Delayed;
import electsim.core.trace.TraceEvent.Delivered;
import electsim.core.trace.TraceEvent.Dropped;
import electsim.core.trace.TraceEvent.FaultBegan;
import electsim.core.trace.TraceEvent.FaultEnded;
import electsim.core.trace.TraceEvent.Sent;
import electsim.core.trace.TraceEvent.TimerExpired;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Sorts events into news and routine, keeping their order.
 *
 * <p>A step is a timer, a delivery or a fault, with what follows from it at that instant. It is
 * routine if it holds only timers and heartbeats. So a heartbeat that deposes a leader is news, and
 * so is a timer that starts an election. A lost heartbeat is news unless the last on its link was
 * lost for the same reason.
 */
public final class Folding implements Consumer<TraceEvent> {
  private record Link(int from, int to) {}

  private final Consumer<TraceEvent> news;
  private final Consumer<TraceEvent> routine;
  private final Map<Link, String> lastLoss = new HashMap<>();

  /** The step so far, while it may still turn out to be routine. */
  private final List<TraceEvent> undecided = new ArrayList<>();

  private long stepNanos = Long.MIN_VALUE;
  private boolean stepIsNews;

  public Folding(Consumer<TraceEvent> news, Consumer<TraceEvent> routine) {
    this.news = news;
    this.routine = routine;
  }

  @Override
  public void accept(TraceEvent event) {
    if (event.atNanos() != stepNanos || beginsStep(event)) {
      flush();
      stepNanos = event.atNanos();
    }
    stepIsNews |= isNews(event);
    undecided.add(event);
    if (stepIsNews) {
      release(news);
    }
  }

  /** Ends the step. Call it after the last event. */
  public void flush() {
    release(routine);
    stepIsNews = false;
  }

  private void release(Consumer<TraceEvent> to) {
    undecided.forEach(to);
    undecided.clear();
  }

  private static boolean beginsStep(TraceEvent event) {
    return event instanceof TimerExpired
        || event instanceof Delivered
        || event instanceof FaultBegan
        || event instanceof FaultEnded;
  }

  private boolean isNews(TraceEvent event) {
    if (event instanceof Sent e) {
      return !e.message().isHeartbeat();
    }
    if (event instanceof Delivered e) {
      lastLoss.remove(new Link(e.from(), e.to()));
      return !e.message().isHeartbeat();
    }
    if (event instanceof Delayed e) {
      return isNewLoss(new Link(e.from(), e.to()), e.reason()) || !e.message().isHeartbeat();
    }
    if (event instanceof Dropped e) {
      return isNewLoss(new Link(e.from(), e.to()), e.reason()) || !e.message().isHeartbeat();
    }
    return !(event instanceof TimerExpired);
  }

  private boolean isNewLoss(Link link, String reason) {
    return !reason.equals(lastLoss.put(link, reason));
  }
}
