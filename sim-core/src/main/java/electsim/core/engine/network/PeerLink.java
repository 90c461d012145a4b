package electsim.core.engine.network;

import electsim.core.api.Redial;
import electsim.core.engine.clock.Alarm;
import org.jspecify.annotations.Nullable;

/**
 * The standing connection from one process to a peer. If it stalls too long, it is dialled anew.
 */
final class PeerLink extends ByteStream {
  private final Redial redial;
  private final int incarnation;

  /** Null while the link is up. */
  private @Nullable Dial dial;

  PeerLink(Endpoint from, Endpoint to, Redial redial) {
    super(from, to);
    this.redial = redial;
    this.incarnation = from.incarnation();
  }

  boolean isUp() {
    return dial == null;
  }

  void send(Packet packet) {
    if (isUp()) {
      transmit(packet);
    } else {
      from.transport.drop(packet, "there is no connection");
    }
  }

  /** Replaces the connection with a new one. */
  void restore() {
    dropBacklog("the connection ended with the process");
    if (dial != null) {
      dial.silence();
      dial = null;
    }
  }

  @Override
  long patienceNanos() {
    return redial.stallTimeoutNanos();
  }

  @Override
  void onGivenUp() {
    dial = new Dial();
    dial.ring();
  }

  @Override
  boolean isOrphaned() {
    return incarnation != from.incarnation();
  }

  private final class Dial extends Alarm {
    private boolean answered;

    @Override
    protected void ring() {
      if (answered) {
        dial = null;
      } else if (!isOrphaned()) {
        // Only the way out is tried, since a one-way cut must leave the other way working.
        long delayNanos = from.transport.wire.delayNanos(from.index, to.index);
        answered = delayNanos != Wire.LOST && to.answers();
        from.transport.queue.setAfter(this, answered ? 2 * delayNanos : redial.retryNanos());
      }
    }
  }
}
