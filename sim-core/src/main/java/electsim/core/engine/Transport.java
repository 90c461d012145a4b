package electsim.core.engine;

import electsim.core.api.Redial;
import electsim.core.model.Network;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Carries what nodes send: as datagrams, over the standing peer links, or over their sockets. */
final class Transport {
  private final World world;
  private final MessageCounter counter;
  private final EventQueue queue;
  private final Wire wire;
  private final boolean tcp;
  private final boolean limitsBandwidth;
  private final Redial redial;

  /** By sender and receiver. Links are made on first use, since most pairs never talk. */
  private final @Nullable PeerLink[] @Nullable [] links;

  Transport(World world) {
    this.world = world;
    this.counter = world.counter;
    this.queue = world.queue;
    this.wire = world.wire;
    this.tcp = world.setup.network().transport() == Network.Transport.TCP;
    this.limitsBandwidth = world.setup.network().bytesPerSecond() > 0;
    this.redial = world.protocol.redial();
    this.links = new PeerLink[tcp ? world.setup.members().size() : 0][];
  }

  void reset() {
    Arrays.fill(links, null);
  }

  boolean isTcp() {
    return tcp;
  }

  /** Sends a packet that its process has let go. */
  void transmit(Packet packet) {
    if (packet.carriesMessage()) {
      counter.sent(packet);
      if (world.tracer != null) {
        world.tracer.sent(packet);
      }
    }
    if (packet.kind != Packet.Kind.MESSAGE) {
      packet.socket.transmit(packet);
    } else if (tcp || packet.from == packet.to) {
      packet.incarnation = packet.to.process.incarnation();
      sendConnected(packet);
    } else {
      long arrivalNanos = wire.attempt(packet);
      if (arrivalNanos == Wire.LOST) {
        world.drop(packet, whyLost(packet));
      } else {
        packet.plain = !limitsBandwidth;
        queue.deliverAt(packet, arrivalNanos);
      }
    }
  }

  /** A packet has come to the end of the wire. */
  static void arrive(Packet packet) {
    if (packet.plain) {
      packet.to.process.receive(packet);
    } else {
      packet.to.world.transport.arriveChecked(packet);
    }
  }

  private void arriveChecked(Packet packet) {
    Machine to = packet.to;
    if (limitsBandwidth && packet.from != to && packet.sendQueue.lost(packet)) {
      world.drop(packet, "its host died before sending it");
    } else if (packet.kind != Packet.Kind.MESSAGE) {
      packet.socket.arrive(packet);
    } else if ((!tcp && packet.from != to) || packet.incarnation == to.process.incarnation()) {
      to.process.receive(packet);
    } else {
      world.drop(packet, "the connection ended with the process");
    }
  }

  boolean isConnected(Machine from, Machine to) {
    return to.process.isAlive()
        && !wire.isCut(from.index, to.index)
        && (!tcp || from == to || link(from, to).isUp());
  }

  /** A process has started again. It dials its peers, which need not wait for their own redial. */
  void reconnect(Machine restarted) {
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

  String whyLost(Packet packet) {
    if (wire.isCut(packet.from.index, packet.to.index)) {
      return "the link is cut";
    }
    return packet.to.answers() ? "packet loss" : "the host does not answer";
  }

  private void sendConnected(Packet packet) {
    if (packet.from == packet.to) {
      queue.deliverAt(packet, world.nowNanos());
    } else {
      link(packet.from, packet.to).send(packet);
    }
  }

  private PeerLink link(Machine from, Machine to) {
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
