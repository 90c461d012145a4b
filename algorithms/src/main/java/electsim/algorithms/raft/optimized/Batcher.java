package electsim.algorithms.raft.optimized;

import electsim.core.api.Batch;
import electsim.core.api.Context;
import electsim.core.api.Message;
import electsim.core.api.Timer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Packs messages for the same peer into one packet, in order. A message to a peer that has had none
 * for a window leaves at once, so light traffic never waits. Those that follow it gather until the
 * window closes, and the window is never extended.
 */
public final class Batcher {
  /** Where packets go. */
  @FunctionalInterface
  public interface Sink {
    void send(int to, Message packet);
  }

  private final Context context;
  private final long windowNanos;
  private final Sink sink;
  // Not an array: a follower in a large cluster talks to few peers.
  private final Map<Integer, Lane> lanes = new HashMap<>();

  public Batcher(Context context, long windowNanos, Sink sink) {
    this.context = context;
    this.windowNanos = windowNanos;
    this.sink = sink;
  }

  /** Sends a message within one window. */
  public void send(int to, Message message) {
    lane(to).add(message);
  }

  /** As {@link #send}, in place of any message of the same class that is still waiting. */
  public void replace(int to, Message message) {
    Lane lane = lane(to);
    lane.waiting.removeIf(message.getClass()::isInstance);
    lane.add(message);
  }

  /** Sends a message that must not wait, together with any that are waiting. */
  public void sendNow(int to, Message message) {
    Lane lane = lanes.get(to);
    if (lane == null || lane.waiting.isEmpty()) {
      sink.send(to, message);
    } else {
      lane.waiting.add(message);
      lane.timer.cancel();
      lane.flush();
    }
  }

  private Lane lane(int to) {
    Lane lane = lanes.get(to);
    if (lane == null) {
      lane = new Lane(to);
      lanes.put(to, lane);
    }
    return lane;
  }

  private final class Lane {
    final int peer;
    final List<Message> waiting = new ArrayList<>();
    final Timer timer = context.timer("batch", this::flush);
    long closesNanos = context.nowNanos();

    Lane(int peer) {
      this.peer = peer;
    }

    void add(Message message) {
      waiting.add(message);
      if (timer.isRunning()) {
        return;
      }
      long leftNanos = closesNanos - context.nowNanos();
      if (leftNanos > 0) {
        timer.start(leftNanos);
      } else {
        flush();
      }
    }

    void flush() {
      Message packet = waiting.size() == 1 ? waiting.get(0) : new Batch(waiting);
      waiting.clear();
      closesNanos = context.nowNanos() + windowNanos;
      sink.send(peer, packet);
    }
  }
}
