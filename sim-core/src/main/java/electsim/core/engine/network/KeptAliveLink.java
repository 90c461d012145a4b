package electsim.core.engine.network;

import electsim.core.api.PeerLinks;
import electsim.core.engine.clock.Alarm;
import electsim.core.model.Time;
import org.jspecify.annotations.Nullable;

/**
 * A standing connection like one of etcd's streams. The receiver dials it and asks for its
 * messages, the sender adds keep-alives, and the receiver dials again when its input stops.
 *
 * <p>While nothing can go wrong it sleeps: its keep-alives would all arrive, so they are not sent.
 */
final class KeptAliveLink extends PeerLink {
  private final Alarm keepAlive = Alarm.of(this::onKeepAliveDue);
  private final Alarm readTimeout = Alarm.of(this::onReadTimeout);
  private @Nullable ByteStream request;

  KeptAliveLink(Endpoint from, Endpoint to, PeerLinks rules) {
    super(from, to, rules);
  }

  @Override
  void renew() {
    super.renew();
    request = null;
  }

  @Override
  void onStart(Endpoint started) {
    if (transport.wire.connected(from.index, to.index) && from.isAwake()) {
      comeUp();
    } else {
      onGivenUp();
    }
  }

  @Override
  void onTrouble() {
    if (upSinceNanos != DOWN && !keepAlive.isSet()) {
      long nowNanos = transport.nowNanos();
      long lastKeepAliveNanos = nowNanos + untilKeepAliveNanos() - rules.keepAliveNanos();
      wake(nowNanos - Math.max(Math.max(lastKeepAliveNanos, lastArrivalNanos), upSinceNanos));
    }
  }

  @Override
  long patienceNanos() {
    return Time.LIMIT;
  }

  @Override
  void onGivenUp() {
    redial(to, from, this::askForMessages);
  }

  @Override
  void deliver(Packet packet) {
    if (keepAlive.isSet()) {
      to.setAfter(readTimeout, rules.timeoutNanos());
    }
    super.deliver(packet);
  }

  @Override
  void comeUp() {
    super.comeUp();
    if (!maySleep()) {
      wake(0);
    }
  }

  @Override
  void hangUp() {
    super.hangUp();
    keepAlive.silence();
    readTimeout.silence();
    if (request != null) {
      request.dropBacklog("");
      request = null;
    }
  }

  private void wake(long silentNanos) {
    transport.queue.setAfter(keepAlive, untilKeepAliveNanos());
    to.setAfter(readTimeout, rules.timeoutNanos() - silentNanos);
  }

  /** The sender's process must take the request: a host that is alive is not enough. */
  private void askForMessages() {
    ByteStream asking =
        new ByteStream(to, from) {
          @Override
          boolean isOrphaned() {
            return false;
          }
        };
    request = asking;
    to.setAfter(readTimeout, rules.timeoutNanos());
    asking.transmit(transport.control(to, from, () -> from.post(() -> onRequest(asking))));
  }

  private void onRequest(ByteStream asking) {
    if (asking.equals(request)) {
      comeUp();
    }
  }

  private void onKeepAliveDue() {
    if (!to.hasProcess() || maySleep()) {
      readTimeout.silence();
      return;
    }
    if (from.isAwake()) {
      hold(transport.control(from, to, () -> {}));
    }
    transport.queue.setAfter(keepAlive, rules.keepAliveNanos());
  }

  private void onReadTimeout() {
    boolean paused = to.hasProcess() && !to.isAwake();
    boolean arriving = lastArrivalNanos > transport.nowNanos(); // Such as a message that is large.
    if (paused || (upSinceNanos != DOWN && (arriving || maySleep()))) {
      to.setAfter(readTimeout, rules.timeoutNanos());
    } else {
      onGivenUp();
    }
  }

  private boolean maySleep() {
    return from.isAwake() && transport.isClean(from, to) && !hasSession();
  }

  /** All the links of a process keep the beat that began when it started. */
  private long untilKeepAliveNanos() {
    long periodNanos = rules.keepAliveNanos();
    return periodNanos - Math.floorMod(transport.nowNanos() - from.beatNanos(), periodNanos);
  }
}
