package electsim.core.engine.network;

import electsim.core.api.Message;
import electsim.core.engine.clock.EventQueue;
import electsim.core.model.Distribution;
import electsim.core.model.Member;
import electsim.core.model.Network;
import electsim.core.model.Rng;
import electsim.core.model.Setup;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides the fate of one packet, as it is sent: whether it is lost, and else when it arrives. */
public final class Wire {
  static final long LOST = Long.MIN_VALUE;

  private final Network network;
  private final Distribution latency;
  private final EventQueue queue;
  private final Rng rng;
  private final int[] siteOf;
  private final long[][] distanceNanos;

  /** By sender; none if bandwidth is unlimited. */
  private final SendQueue[] sendQueues;

  private final ArrayList<LinkFault> faults = new ArrayList<>();
  private final Runnable onTrouble;
  private final long medianNanos;
  private final boolean onlyLatency;

  /** Whether a packet's fate is just a draw of latency. */
  private boolean plain;

  /** Drawn ahead, so that the processor need not wait for the draw to queue a packet. */
  private long nextLatencyNanos;

  Wire(Setup setup, EventQueue queue, Rng rng, Runnable onTrouble) {
    this.onTrouble = onTrouble;
    this.medianNanos = setup.network().latency().medianNanos();
    this.network = setup.network();
    this.latency = network.latency();
    this.queue = queue;
    this.rng = rng;
    List<String> sites = setup.members().stream().map(Member::site).distinct().toList();
    siteOf = setup.members().stream().map(Member::site).mapToInt(sites::indexOf).toArray();
    distanceNanos =
        sites.stream()
            .map(from -> sites.stream().mapToLong(to -> network.distanceNanos(from, to)).toArray())
            .toArray(long[][]::new);
    sendQueues = new SendQueue[network.bytesPerSecond() > 0 ? siteOf.length : 0];
    onlyLatency = network.loss() == 0 && network.rttNanos().isEmpty() && sendQueues.length == 0;
  }

  void reset() {
    nextLatencyNanos = latency.sample(rng);
    if (!faults.isEmpty()) {
      faults.clear();
    }
    plain = onlyLatency;
    for (int node = 0; node < sendQueues.length; node++) {
      sendQueues[node] = new SendQueue(network.bytesPerSecond());
    }
  }

  public void add(LinkFault fault) {
    faults.add(fault);
    plain = false;
    onTrouble.run();
  }

  public void remove(LinkFault fault) {
    faults.remove(fault);
    plain = onlyLatency && faults.isEmpty();
  }

  /** A host has died, and with it what it still had to send. */
  void onCrash(int node) {
    if (sendQueues.length > 0) {
      sendQueues[node].stop(queue.nowNanos());
      sendQueues[node] = new SendQueue(network.bytesPerSecond());
    }
  }

  /** Sends a packet once. Gives the time of its arrival, or {@link #LOST}. */
  long attempt(Packet packet) {
    if (plain) {
      long arrivalNanos = queue.nowNanos() + nextLatencyNanos;
      nextLatencyNanos = latency.sample(rng);
      return arrivalNanos;
    }
    int from = packet.from.index;
    packet.departureNanos = queue.nowNanos();
    if (sendQueues.length > 0) {
      packet.sendQueue = sendQueues[from];
      packet.departureNanos =
          depart(from, packet.dataBytes() + (packet.rides ? 0 : Message.PACKET_BYTES));
    }
    long delayNanos = delayNanos(from, packet.to.index, true);
    return delayNanos == LOST ? LOST : packet.departureNanos + delayNanos;
  }

  /** A node's present queue; null if bandwidth is unlimited. */
  @Nullable SendQueue sendQueue(int node) {
    return sendQueues.length == 0 ? null : sendQueues[node];
  }

  /** As {@link #sendingNanos}, but tells when its last byte leaves. */
  long depart(int node, long bytes) {
    return queue.nowNanos() + sendingNanos(node, bytes);
  }

  /** Queues data for a node's bandwidth, and tells how long it takes to leave. */
  public long sendingNanos(int node, long bytes) {
    long nowNanos = queue.nowNanos();
    return sendQueues.length == 0 ? 0 : sendQueues[node].add(bytes, nowNanos) - nowNanos;
  }

  /**
   * Draws the time that a packet takes from one node to another, or {@link #LOST}.
   *
   * @param filtered whether the faults that drop only messages can drop it
   */
  long delayNanos(int from, int to, boolean filtered) {
    long delayNanos = afterFaults(nextLatencyNanos, from, to, filtered);
    nextLatencyNanos = latency.sample(rng);
    return delayNanos;
  }

  private long afterFaults(long latencyNanos, int from, int to, boolean filtered) {
    long delayNanos = latencyNanos;
    double passing = 1 - network.loss();
    for (int i = 0; i < faults.size(); i++) {
      LinkFault fault = faults.get(i);
      if (fault.links().include(from, to) && (filtered || !fault.messagesOnly())) {
        passing *= 1 - fault.loss();
        if (fault.latency() != null) {
          delayNanos = Math.max(delayNanos, fault.latency().sample(rng));
        }
      }
    }
    if (passing < 1 && !rng.chance(passing)) {
      return LOST;
    }
    return delayNanos + distanceNanos[siteOf[from]][siteOf[to]];
  }

  /** Draws whether a fault that drops only messages drops one. */
  boolean filters(int from, int to) {
    if (plain) {
      return false;
    }
    for (int i = 0; i < faults.size(); i++) {
      LinkFault fault = faults.get(i);
      if (fault.messagesOnly() && fault.links().include(from, to) && rng.chance(fault.loss())) {
        return true;
      }
    }
    return false;
  }

  /** Whether nothing is lost between two nodes, and no fault touches either direction. */
  boolean isClean(int a, int b) {
    if (plain) {
      return true;
    }
    for (int i = 0; i < faults.size(); i++) {
      if (faults.get(i).links().include(a, b) || faults.get(i).links().include(b, a)) {
        return false;
      }
    }
    return network.loss() == 0;
  }

  /** The median round trip where there is no fault. */
  long roundTripNanos(int a, int b) {
    return 2 * medianNanos
        + distanceNanos[siteOf[a]][siteOf[b]]
        + distanceNanos[siteOf[b]][siteOf[a]];
  }

  /** Whether every message from one node to another is lost. */
  boolean isCut(int from, int to) {
    if (from == to) {
      return false;
    }
    for (int i = 0; i < faults.size(); i++) {
      if (faults.get(i).loss() == 1 && faults.get(i).links().include(from, to)) {
        return true;
      }
    }
    return network.loss() == 1;
  }

  /** Whether nothing could cut a link. */
  public boolean isWhole() {
    return plain || (faults.isEmpty() && network.loss() < 1);
  }

  public boolean connected(int a, int b) {
    return isWhole() || (!isCut(a, b) && !isCut(b, a));
  }
}
