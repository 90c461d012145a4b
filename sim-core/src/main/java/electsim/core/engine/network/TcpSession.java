package electsim.core.engine.network;

import electsim.core.api.Message;
import electsim.core.engine.clock.Alarm;
import electsim.core.engine.clock.Expiry;
import electsim.core.engine.tcp.Ack;
import electsim.core.engine.tcp.Receiver;
import electsim.core.engine.tcp.RoundTrip;
import electsim.core.engine.tcp.Segment;
import electsim.core.engine.tcp.Sender;
import electsim.core.model.Network;
import electsim.core.model.Time;
import java.util.Objects;

/** Carries a stream over a path that can lose packets: each segment and its answer is an event. */
final class TcpSession extends Alarm implements Sender.Path {
  /** After so many samples on a clean path, the timeout has forgotten any trouble. */
  private static final int SAMPLES_TO_SETTLE = 32;

  private final ByteStream stream;
  private final Transport transport;
  private final Sender sender;
  private final Receiver receiver = new Receiver();
  private final PacketList undelivered = new PacketList();
  private final Expiry patience = new Patience();
  private long delivered;
  private long stalledNanos;
  private long lastAckNanos = Long.MIN_VALUE;
  private int cleanAcks;
  private boolean ended;

  /** What became of the segment that was sent last, for the trace. */
  private String holdUp = "";

  TcpSession(ByteStream stream) {
    this.stream = stream;
    this.transport = stream.from.transport;
    long usualNanos = transport.wire.roundTripNanos(stream.from.index, stream.to.index);
    Network network = transport.network;
    this.sender =
        new Sender(this, new RoundTrip(usualNanos, network.minRtoNanos(), network.maxRtoNanos()));
  }

  void write(Packet packet) {
    if (patience.isSet()) {
      awaitProgress(); // A socket that has just been closed has less of it.
    }
    undelivered.add(packet);
    holdUp = packet.rides ? "" : "TCP waits for an acknowledgement";
    sender.write(packet.dataBytes(), packet.rides);
    if (transport.tracer != null && !holdUp.isEmpty()) {
      transport.tracer.delayed(packet, holdUp);
    }
  }

  void end(String reason) {
    ended = true;
    silence();
    patience.silence();
    transport.dropAll(undelivered, reason);
  }

  @Override
  public long nowNanos() {
    return transport.nowNanos();
  }

  @Override
  public long send(Segment segment) {
    Endpoint from = stream.from;
    long leavesNanos =
        transport.wire.depart(from.index, Message.PACKET_BYTES + segment.wireBytes());
    long delayNanos = transport.delayNanos(from, stream.to, stream.isFiltered());
    if (delayNanos == Wire.LOST) {
      holdUp = transport.whyLost(from, stream.to);
      onLoss(leavesNanos);
    } else {
      holdUp = "";
      stream.lastArrivalNanos = Math.max(stream.lastArrivalNanos, leavesNanos + delayNanos);
      SendQueue card = transport.wire.sendQueue(from.index);
      transport.at(
          stream.lastArrivalNanos,
          () -> {
            if (card == null || !card.lost(leavesNanos)) {
              onSegment(segment);
            }
          });
    }
    return leavesNanos;
  }

  @Override
  public void setTimer(long delayNanos) {
    long nowNanos = nowNanos();
    transport.queue.setAfter(this, stream.from.kernel().ringsAt(nowNanos, delayNanos) - nowNanos);
  }

  @Override
  public void stopTimer() {
    silence();
  }

  @Override
  protected void ring() {
    if (stream.isOrphaned()) {
      stream.dropBacklog("its sender died");
    } else {
      sender.onTimer();
    }
  }

  private void onSegment(Segment segment) {
    if (ended) {
      return;
    }
    if (!stream.to.answers() || stream.bounces()) {
      onLoss(nowNanos());
      return;
    }
    Ack ack = receiver.receive(segment);
    long delayNanos = transport.delayNanos(stream.to, stream.from, false);
    if (delayNanos == Wire.LOST) {
      onLoss(nowNanos());
    } else {
      lastAckNanos = Math.max(lastAckNanos, nowNanos() + delayNanos);
      transport.at(lastAckNanos, () -> onAck(ack));
    }
    for (; delivered < ack.next() && !ended; delivered++) {
      stream.deliver(Objects.requireNonNull(undelivered.poll()));
    }
  }

  private void onAck(Ack ack) {
    if (ended || stream.isOrphaned()) {
      return;
    }
    if (sender.onAck(ack)) {
      patience.silence();
    }
    cleanAcks = transport.isClean(stream.from, stream.to) ? cleanAcks + 1 : 0;
    if (sender.isIdle() && cleanAcks >= SAMPLES_TO_SETTLE) {
      stream.dropBacklog("");
    }
  }

  /** Patience runs from a loss, so a path that is merely slow is never given up. */
  private void onLoss(long nanos) {
    if (!patience.isSet() && !sender.isIdle()) {
      stalledNanos = nanos;
      awaitProgress();
    }
  }

  private void awaitProgress() {
    long waitedNanos = nowNanos() - stalledNanos;
    transport.queue.setAfter(patience, Math.max(0, stream.patienceNanos() - waitedNanos));
  }

  @Override
  protected Expiry expiry() {
    return patience;
  }

  private final class Patience extends Expiry {
    /** A shorter one is simply waited for. */
    private static final long LONG_NANOS = Time.MINUTE;

    private static final long STALLED_NANOS = 5 * Time.SECOND;

    @Override
    protected void ring() {
      giveUp();
    }

    @Override
    protected boolean isInevitable() {
      return stream.patienceNanos() > LONG_NANOS
          && nowNanos() - stalledNanos > STALLED_NANOS
          && !(stream.to.answers() && transport.wire.connected(stream.from.index, stream.to.index));
    }
  }

  private void giveUp() {
    stream.dropBacklog("the connection timed out");
    if (!stream.isOrphaned()) {
      stream.onGivenUp();
    }
  }
}
