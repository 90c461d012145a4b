package electsim.core.engine.network;

import electsim.core.api.Connection;
import electsim.core.engine.clock.EventQueue;
import electsim.core.trace.TraceEvent;
import java.util.function.Consumer;

/** Turns what happens to packets and connections into trace events. */
public class PacketTracer {
  private final EventQueue queue;
  private final Consumer<TraceEvent> listener;
  private long packets;

  protected PacketTracer(EventQueue queue, Consumer<TraceEvent> listener) {
    this.queue = queue;
    this.listener = listener;
  }

  public void emit(TraceEvent event) {
    listener.accept(event);
  }

  void sent(Packet p) {
    p.number = ++packets;
    emit(new TraceEvent.Sent(queue.nowNanos(), p.number, p.from.id, p.to.id, p.message));
  }

  public void delivered(Packet p) {
    emit(new TraceEvent.Delivered(queue.nowNanos(), p.number, p.from.id, p.to.id, p.message));
  }

  void delayed(Packet p, String reason) {
    if (p.carriesMessage()) {
      emit(
          new TraceEvent.Delayed(
              queue.nowNanos(), p.number, p.from.id, p.to.id, p.message, reason));
    }
  }

  void dropped(Packet p, String reason) {
    if (p.carriesMessage()) {
      emit(
          new TraceEvent.Dropped(
              queue.nowNanos(), p.number, p.from.id, p.to.id, p.message, reason));
    }
  }

  public void note(Endpoint node, String text) {
    emit(new TraceEvent.Noted(queue.nowNanos(), node.id, text));
  }

  void connectionEnded(Endpoint node, Endpoint peer, Connection.End end) {
    String how =
        switch (end) {
          case REFUSED -> " was refused";
          case TIMED_OUT -> " timed out";
          case CLOSED -> " was closed";
        };
    note(node, "the connection to " + peer.id + how);
  }
}
