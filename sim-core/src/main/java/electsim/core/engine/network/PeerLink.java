package electsim.core.engine.network;

import electsim.core.api.PeerLinks;
import org.jspecify.annotations.Nullable;

/**
 * A standing connection from one process to a peer. If its data goes unacknowledged for too long,
 * the sender gives it up and dials another.
 */
class PeerLink extends ByteStream {
  static final long DOWN = Long.MAX_VALUE;

  final PeerLinks rules;

  /** The trial in which {@link Links} last used it. */
  long trial = -1;

  /** When it last came up, or {@link #DOWN}. */
  long upSinceNanos;

  private int incarnation;
  private @Nullable Dial dial;

  PeerLink(Endpoint from, Endpoint to, PeerLinks rules) {
    super(from, to);
    this.rules = rules;
    this.sharesPackets = rules.sharePackets();
  }

  @Override
  void renew() {
    super.renew();
    upSinceNanos = Long.MIN_VALUE;
    incarnation = from.incarnation();
    dial = null;
  }

  final void send(Packet packet) {
    if (upSinceNanos == DOWN) {
      transport.drop(packet, "there is no connection");
    } else if (!to.answers()) {
      // TCP would try again, but the process that it is for will never be there.
      transport.drop(packet, "the host does not answer");
    } else if (transport.wire.filters(from.index, to.index)) {
      transport.drop(packet, "the link drops messages");
    } else {
      transmit(packet);
    }
  }

  /** The process at one end has just started. It dials at once, not when its peer next would. */
  void onStart(Endpoint started) {
    if (started == from || transport.wire.connected(from.index, to.index)) {
      comeUp();
    } else if (upSinceNanos == DOWN) {
      onGivenUp();
    }
  }

  /** Something may keep its packets from arriving from now on. */
  void onTrouble() {}

  @Override
  long patienceNanos() {
    return rules.timeoutNanos();
  }

  @Override
  void onGivenUp() {
    redial(from, to, this::comeUp);
  }

  @Override
  final boolean isOrphaned() {
    return incarnation != from.incarnation();
  }

  /** Replaces the connection with a new one. */
  void comeUp() {
    hangUp();
    incarnation = from.incarnation();
    upSinceNanos = transport.nowNanos();
  }

  void hangUp() {
    dropBacklog("the connection ended");
    upSinceNanos = DOWN;
    if (dial != null) {
      dial.abandon();
      dial = null;
    }
  }

  /** Dials until the other host answers. With a process missing, its next start does that. */
  final void redial(Endpoint caller, Endpoint callee, Runnable whenAnswered) {
    hangUp();
    if (!caller.hasProcess() || !callee.hasProcess()) {
      return;
    }
    dial =
        new Dial(caller, callee) {
          @Override
          boolean isListening() {
            return true;
          }

          @Override
          void onAnswer(boolean accepts) {
            whenAnswered.run();
          }

          @Override
          void onTimeout() {
            if (hangs()) {
              redial(caller, callee, whenAnswered);
            } else {
              caller.setAfter(this, rules.dialTimeoutNanos());
            }
          }
        };
    dial.start(rules.dialTimeoutNanos());
  }
}
