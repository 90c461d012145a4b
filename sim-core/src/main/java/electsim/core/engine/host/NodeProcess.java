package electsim.core.engine.host;

import electsim.core.api.Batch;
import electsim.core.api.Message;
import electsim.core.api.Node;
import electsim.core.engine.clock.Alarm;
import electsim.core.engine.network.MessageCounter;
import electsim.core.engine.network.Packet;
import electsim.core.engine.network.Packet.Kind;
import electsim.core.engine.network.PacketList;
import electsim.core.engine.network.PacketPool;
import electsim.core.model.Distribution;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs a node: one thing at a time, in order of arrival, each packet after its processing time. */
public final class NodeProcess {
  // What can keep it from handling something, as bits, so that one test covers them all.
  private static final int DEAD = 1;
  private static final int PAUSED = 2;
  private static final int BUSY = 4;

  private final World world;
  private final PacketPool pool;
  private final Machine machine;
  private final Distribution processing;
  private final boolean instant;

  /** The processing time if it never varies, and else -1. */
  private final long constantNanos;

  private final PacketList inbox = new PacketList();
  private final Alarm processed =
      new Alarm() {
        @Override
        protected void ring() {
          onProcessed();
        }
      };

  private @Nullable Node node;
  private int obstacles;

  /** Whether the first packet in the inbox has had its processing time. */
  private boolean paid;

  private int incarnation;

  NodeProcess(World world, Machine machine, Distribution processing) {
    this.world = world;
    this.pool = world.pool;
    this.machine = machine;
    this.processing = processing;
    this.instant = processing.isZero();
    this.constantNanos = processing instanceof Distribution.Constant fixed ? fixed.nanos() : -1;
  }

  void reset() {
    inbox.clear();
    obstacles = DEAD;
    paid = false;
    incarnation = 0;
  }

  public boolean isAlive() {
    return (obstacles & DEAD) == 0;
  }

  /** Whether it could handle something this instant. Its inbox is then empty. */
  boolean isIdle() {
    return obstacles == 0;
  }

  /** Changes when a process dies and when it starts again, so that nothing outlives either. */
  int incarnation() {
    return incarnation;
  }

  public Node node() {
    return Objects.requireNonNull(node);
  }

  /** Comes to life. The node's construction, which {@link #started} ends, is its first handler. */
  void starting() {
    if (incarnation > 0) {
      incarnation++;
    }
    obstacles = BUSY;
  }

  void started(Node constructed) {
    node = constructed;
    leaveHandler();
  }

  void stop() {
    obstacles = DEAD;
    paid = false;
    incarnation++;
    processed.silence();
    world.transport.dropAll(inbox, "the process died");
  }

  void setPaused(boolean paused) {
    obstacles = paused ? obstacles | PAUSED : obstacles & ~PAUSED;
    work();
  }

  void receive(Packet packet) {
    if (isIdle() && (instant || packet.arrivesAlone)) {
      enterHandler();
      if (instant || processAtOnce(packet)) {
        handle(packet);
        leaveHandler();
      }
    } else if (isAlive()) {
      inbox.add(packet);
      work();
    } else {
      world.transport.drop(packet, "the process is down");
    }
  }

  /** Has the process run a task in its turn. It takes no processing time. */
  void post(Runnable task) {
    if (isIdle()) {
      enterHandler();
      task.run();
      leaveHandler();
    } else if (isAlive()) {
      inbox.add(pool.task(Kind.TASK, task));
    }
  }

  void enterHandler() {
    obstacles = BUSY;
  }

  void leaveHandler() {
    release();
    if (!inbox.isEmpty()) {
      work();
    }
  }

  void traceExpiry(String timer) {
    if (world.tracer != null) {
      world.tracer.expired(machine, timer);
    }
  }

  private void release() {
    obstacles &= ~BUSY;
    if (world.tracer != null) {
      world.tracer.touched(machine);
    }
  }

  private void onProcessed() {
    obstacles &= ~BUSY;
    work();
  }

  private void work() {
    for (Packet packet = inbox.peek(); packet != null && isIdle(); packet = inbox.peek()) {
      enterHandler();
      if (!instant && !paid && packet.kind != Kind.TASK) {
        awaitProcessing(processingNanos(packet));
        return;
      }
      paid = false;
      inbox.poll();
      handle(packet);
      release();
    }
  }

  /** Lets a packet's processing time pass within its arrival or, if it cannot, queues it. */
  private boolean processAtOnce(Packet packet) {
    long nanos = processingNanos(packet);
    if (world.queue.tryToPass(nanos)) {
      return true;
    }
    inbox.add(packet);
    awaitProcessing(nanos);
    return false;
  }

  private void awaitProcessing(long nanos) {
    paid = true;
    machine.awaitWork(processed, nanos);
  }

  /** Each message pays its own part of the time, and the first in a packet pays for that too. */
  private long processingNanos(Packet packet) {
    long nanos = constantNanos >= 0 ? constantNanos : processing.sample(world.random.hosts);
    if (!packet.carriesMessage() || !(packet.rides || packet.message instanceof Batch)) {
      return nanos;
    }
    int messages = packet.message instanceof Batch batch ? batch.messages().size() : 1;
    long packetNanos = (long) (nanos * machine.member.host().packetShare());
    return (packet.rides ? 0 : packetNanos) + messages * (nanos - packetNanos);
  }

  private void handle(Packet packet) {
    if (!packet.carriesMessage()) {
      packet.task.run();
    } else if (packet.kind != Kind.MESSAGE && !packet.socket.isOtherEndOpen()) {
      world.transport.drop(packet, "the connection is closed");
      return;
    } else {
      if (world.tracer != null) {
        world.tracer.delivered(packet);
      }
      if (packet.message instanceof Batch batch) {
        batch.messages().forEach(part -> deliver(packet, part, world.counter.typeOf(part)));
      } else {
        deliver(packet, packet.message, packet.type);
      }
    }
    pool.release(packet);
  }

  private void deliver(Packet packet, Message message, MessageCounter.Type type) {
    type.received++;
    if (packet.kind == Kind.MESSAGE) {
      node().onMessage(packet.from.id, message);
    } else {
      packet.socket.handleAtOtherEnd(message);
    }
  }
}
