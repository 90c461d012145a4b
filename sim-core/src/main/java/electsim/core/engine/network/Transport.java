package electsim.core.engine.network;

import electsim.core.api.Message;
import electsim.core.api.PeerLinks;
import electsim.core.engine.clock.EventQueue;
import electsim.core.engine.tcp.KernelClock;
import electsim.core.model.Network;
import electsim.core.model.Rng;
import electsim.core.model.Setup;
import electsim.core.model.Time;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Carries what nodes send: as datagrams, over the standing peer links, or over their sockets. */
public final class Transport {
  public final PacketPool pool;
  public final MessageCounter counter = new MessageCounter();
  public final Wire wire;
  final EventQueue queue;
  final Network network;

  /** Null unless the trial is traced. */
  public @Nullable PacketTracer tracer;

  private final boolean tcp;
  private final Rng rng;
  private final List<Endpoint> hosts = new ArrayList<>();
  private final Links links;

  public Transport(Setup setup, PeerLinks rules, EventQueue queue, PacketPool pool, Rng rng) {
    this.network = setup.network();
    this.pool = pool;
    this.queue = queue;
    this.tcp = network.transport() == Network.Transport.TCP;
    this.rng = rng;
    this.links = new Links(rules, hosts);
    this.wire = new Wire(setup, queue, rng, () -> hosts.forEach(this::onTrouble));
  }

  public void reset() {
    pool.reset();
    counter.reset();
    wire.reset();
    links.reset();
  }

  public boolean isTcp() {
    return tcp;
  }

  /** Sends a packet that its process has let go. */
  public void transmit(Packet packet) {
    if (packet.carriesMessage()) {
      counter.sent(packet);
      if (tracer != null) {
        tracer.sent(packet);
      }
    }
    if (packet.kind != Packet.Kind.MESSAGE) {
      packet.socket.release(packet);
      return;
    }
    packet.incarnation = packet.to.incarnation();
    if (packet.from == packet.to) {
      queue.deliverAt(packet, nowNanos());
    } else if (tcp) {
      links.send(packet);
    } else {
      long arrivalNanos = wire.attempt(packet);
      if (arrivalNanos == Wire.LOST) {
        drop(packet, whyLost(packet.from, packet.to));
      } else {
        queue.deliverAt(packet, arrivalNanos);
      }
    }
  }

  /** A packet has come to the end of the wire. */
  void arrive(Packet packet) {
    if (packet.from != packet.to
        && packet.sendQueue != null
        && packet.sendQueue.lost(packet.departureNanos)) {
      drop(packet, "its host died before sending it");
    } else {
      handOver(packet);
    }
  }

  /** Gives a packet to whatever it is for at the other host. */
  void handOver(Packet packet) {
    Endpoint to = packet.to;
    if (packet.kind == Packet.Kind.CONTROL) {
      Runnable action = packet.task;
      pool.release(packet);
      action.run();
    } else if (packet.kind != Packet.Kind.MESSAGE) {
      packet.socket.arrive(packet);
    } else if ((!tcp && packet.from != to) || packet.incarnation == to.incarnation()) {
      to.receive(packet);
    } else {
      drop(packet, "the connection ended with the process");
    }
  }

  /** As {@link electsim.core.api.Context#connectedNanos}. */
  public long connectedNanos(Endpoint node, Endpoint peer) {
    long sinceNanos = Math.max(node.startedNanos, peer.startedNanos);
    if (tcp && node != peer) {
      sinceNanos = Math.max(sinceNanos, links.upSinceNanos(node, peer));
    } else if (!peer.hasProcess() || !node.reaches(peer)) {
      return -1;
    }
    return sinceNanos == PeerLink.DOWN ? -1 : nowNanos() - sinceNanos;
  }

  /** Disposes of a packet that will never be handled. */
  public void drop(Packet packet, String reason) {
    if (tracer != null) {
      tracer.dropped(packet, reason);
    }
    pool.release(packet);
  }

  public void dropAll(PacketList packets, String reason) {
    for (Packet packet = packets.poll(); packet != null; packet = packets.poll()) {
      drop(packet, reason);
    }
  }

  long nowNanos() {
    return queue.nowNanos();
  }

  void add(Endpoint host) {
    hosts.add(host);
  }

  Endpoint anyHost() {
    return hosts.get(0);
  }

  void onStart(Endpoint started) {
    if (tcp) {
      links.onStart(started);
    }
  }

  /** A host may have begun to leave its peers without input. */
  void onTrouble(Endpoint host) {
    if (tcp) {
      links.onTrouble(host);
    }
  }

  /** Whether a packet, and the answer to it, are sure to arrive at the usual pace. */
  boolean isClean(Endpoint from, Endpoint to) {
    return (wire.isClean(from.index, to.index) && to.answers()) || from == to;
  }

  /** As {@link Wire#delayNanos}. A packet for a host that does not answer is lost too. */
  long delayNanos(Endpoint from, Endpoint to, boolean filtered) {
    if (from == to) {
      return 0;
    }
    long delayNanos = wire.delayNanos(from.index, to.index, filtered);
    return to.answers() ? delayNanos : Wire.LOST;
  }

  /** Sends one of TCP's own packets, just once, and tells whether it will arrive. */
  boolean signal(Endpoint from, Endpoint to, Runnable onArrival) {
    long leavesNanos = from == to ? nowNanos() : wire.depart(from.index, Message.HEADER_BYTES);
    long delayNanos = delayNanos(from, to, false);
    if (delayNanos != Wire.LOST) {
      at(leavesNanos + delayNanos, onArrival);
    }
    return delayNanos != Wire.LOST;
  }

  /** Makes a packet for a stream that has the other host do something, and bears no message. */
  Packet control(Endpoint from, Endpoint to, Runnable onArrival) {
    Packet packet = pool.take(Packet.Kind.CONTROL, from, to, Packet.BARE);
    packet.task = onArrival;
    return packet;
  }

  void at(long nanos, Runnable action) {
    queue.deliverAt(control(anyHost(), anyHost(), action), nanos);
  }

  /** Starts a host's kernel at a random point of all its periods. */
  KernelClock newKernel() {
    return new KernelClock(rng.below(Time.HOUR));
  }

  String whyLost(Endpoint from, Endpoint to) {
    if (wire.isCut(from.index, to.index)) {
      return "the link is cut";
    }
    return to.answers() ? "packet loss" : "the host does not answer";
  }
}
