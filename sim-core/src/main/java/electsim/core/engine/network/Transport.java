package electsim.core.engine.network;

import electsim.core.api.Redial;
import electsim.core.engine.clock.EventQueue;
import electsim.core.model.Network;
import electsim.core.model.Rng;
import electsim.core.model.Setup;
import java.util.Arrays;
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
  private final boolean limitsBandwidth;
  private final Redial redial;

  /** By sender and receiver. Links are made on first use, since most pairs never talk. */
  private final @Nullable PeerLink[] @Nullable [] links;

  public Transport(Setup setup, Redial redial, EventQueue queue, PacketPool pool, Rng rng) {
    this.network = setup.network();
    this.pool = pool;
    this.queue = queue;
    this.wire = new Wire(setup, queue, rng);
    this.tcp = network.transport() == Network.Transport.TCP;
    this.limitsBandwidth = network.bytesPerSecond() > 0;
    this.redial = redial;
    this.links = new PeerLink[tcp ? setup.members().size() : 0][];
  }

  public void reset() {
    pool.reset();
    counter.reset();
    wire.reset();
    Arrays.fill(links, null);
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
      packet.socket.transmit(packet);
    } else if (tcp || packet.from == packet.to) {
      packet.incarnation = packet.to.incarnation();
      sendConnected(packet);
    } else {
      long arrivalNanos = wire.attempt(packet);
      if (arrivalNanos == Wire.LOST) {
        drop(packet, whyLost(packet));
      } else {
        packet.plain = !limitsBandwidth;
        queue.deliverAt(packet, arrivalNanos);
      }
    }
  }

  /** A packet has come to the end of the wire. */
  void arrive(Packet packet) {
    Endpoint to = packet.to;
    if (limitsBandwidth && packet.from != to && packet.sendQueue.lost(packet)) {
      drop(packet, "its host died before sending it");
    } else if (packet.kind != Packet.Kind.MESSAGE) {
      packet.socket.arrive(packet);
    } else if ((!tcp && packet.from != to) || packet.incarnation == to.incarnation()) {
      to.receive(packet);
    } else {
      drop(packet, "the connection ended with the process");
    }
  }

  public boolean isConnected(Endpoint from, Endpoint to) {
    return to.hasProcess()
        && !wire.isCut(from.index, to.index)
        && (!tcp || from == to || link(from, to).isUp());
  }

  /** A process has started again. It dials its peers, which need not wait for their own redial. */
  void reconnect(Endpoint restarted) {
    if (!tcp) {
      return;
    }
    links[restarted.index] = null;
    for (int peer = 0; peer < links.length; peer++) {
      @Nullable PeerLink[] row = links[peer];
      PeerLink link = row == null ? null : row[restarted.index];
      if (link != null && wire.connected(peer, restarted.index)) {
        link.restore();
      }
    }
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

  String whyLost(Packet packet) {
    if (wire.isCut(packet.from.index, packet.to.index)) {
      return "the link is cut";
    }
    return packet.to.answers() ? "packet loss" : "the host does not answer";
  }

  private void sendConnected(Packet packet) {
    if (packet.from == packet.to) {
      queue.deliverAt(packet, nowNanos());
    } else {
      link(packet.from, packet.to).send(packet);
    }
  }

  private PeerLink link(Endpoint from, Endpoint to) {
    @Nullable PeerLink[] row = links[from.index];
    if (row == null) {
      row = new PeerLink[links.length];
      links[from.index] = row;
    }
    PeerLink link = row[to.index];
    if (link == null) {
      link = new PeerLink(from, to, redial);
      row[to.index] = link;
    }
    return link;
  }
}
