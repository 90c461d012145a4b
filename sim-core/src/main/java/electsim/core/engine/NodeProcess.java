package electsim.core.engine;

import electsim.core.api.Batch;
import electsim.core.api.Message;
import electsim.core.api.Node;
import electsim.core.engine.Packet.Kind;
import electsim.core.model.Distribution;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs a node: one thing at a time, in order of arrival, each packet after its processing time. */
final class NodeProcess {
  private final World world;
  private final Machine machine;
  private final Distribution processing;
  private final boolean instant;
  private final PacketList inbox = new PacketList();
  private final Alarm processed = Alarm.of(this::onProcessed);

  private @Nullable Node node;
  private boolean alive;
  private boolean paused;

  /** Inside a handler, or spending processing time. */
  private boolean busy;

  /** Whether the first packet in the inbox has had its processing time. */
  private boolean paid;

  private int incarnation;

  NodeProcess(World world, Machine machine, Distribution processing) {
    this.world = world;
    this.machine = machine;
    this.processing = processing;
    this.instant = processing.isZero();
  }

  void reset() {
    inbox.clear();
    alive = false;
    paused = false;
    busy = false;
    paid = false;
    incarnation = 0;
  }

  boolean isAlive() {
    return alive;
  }

  /** Changes when a process dies and when it starts again, so that nothing outlives either. */
  int incarnation() {
    return incarnation;
  }

  Node node() {
    return Objects.requireNonNull(node);
  }

  void start(Supplier<Node> constructor) {
    if (incarnation > 0) {
      incarnation++;
    }
    alive = true;
    busy = true;
    node = constructor.get();
    finishHandler();
  }

  void stop() {
    alive = false;
    busy = false;
    paid = false;
    incarnation++;
    processed.silence();
    world.dropAll(inbox, "the process died");
  }

  void setPaused(boolean paused) {
    this.paused = paused;
    work();
  }

  /** Whether it could handle something this instant. Its inbox is then empty. */
  boolean isIdle() {
    return alive && !busy && !paused;
  }

  void receive(Packet packet) {
    if (instant && isIdle()) {
      busy = true;
      handle(packet);
      finishHandler();
    } else if (alive) {
      inbox.add(packet);
      work();
    } else {
      world.drop(packet, "the process is down");
    }
  }

  /** Has the process run a task in its turn. It takes no processing time. */
  void post(Runnable task) {
    receive(world.pool.task(Kind.TASK, task));
  }

  /** Runs a task at once. The process must be idle. */
  void run(Runnable task) {
    busy = true;
    task.run();
    finishHandler();
  }

  private void finishHandler() {
    busy = false;
    if (world.tracer != null) {
      world.tracer.touched(machine);
    }
    if (!inbox.isEmpty()) {
      work();
    }
  }

  private void onProcessed() {
    busy = false;
    work();
  }

  private void work() {
    for (Packet packet = inbox.peek(); packet != null && isIdle(); packet = inbox.peek()) {
      busy = true;
      if (!instant && !paid && packet.kind != Kind.TASK) {
        paid = true;
        world.queue.setAfter(processed, processing.sample(world.random.hosts));
        return;
      }
      paid = false;
      inbox.poll();
      handle(packet);
      busy = false;
      if (world.tracer != null) {
        world.tracer.touched(machine);
      }
    }
  }

  private void handle(Packet packet) {
    if (!packet.carriesMessage()) {
      packet.task.run();
    } else if (packet.kind == Kind.DATA && !packet.socket.isOtherEndOpen()) {
      world.drop(packet, "the connection is closed");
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
    world.pool.release(packet);
  }

  private void deliver(Packet packet, Message message, int type) {
    world.counter.received(type);
    if (packet.kind == Kind.MESSAGE) {
      node().onMessage(packet.from.id, message);
    } else {
      packet.socket.handleAtOtherEnd(message);
    }
  }
}
