package electsim.algorithms.zen;

import electsim.algorithms.elastic.Peer;
import electsim.algorithms.elastic.Reply;
import electsim.algorithms.elastic.Status;
import electsim.core.api.Message;
import electsim.core.api.Timer;
import java.util.function.Consumer;
import java.util.function.LongFunction;

/**
 * Fault detection of one peer, by a follower or by the master. The interval runs from a good reply
 * to the next ping; a failed ping is repeated at once; a closed connection needs no ping at all.
 */
final class Watch {
  private final ZenNode node;
  private final Config.Detection settings;
  private final Peer peer;
  private final LongFunction<Message> request;
  private final Consumer<String> onFailure;
  private final Timer nextPing;
  private int failures;
  private boolean redialling;
  private boolean stopped;

  Watch(
      ZenNode node,
      Peer peer,
      long firstPingNanos,
      LongFunction<Message> request,
      Consumer<String> onFailure) {
    this.node = node;
    this.settings = node.config.detection();
    this.peer = peer;
    this.request = request;
    this.onFailure = onFailure;
    this.nextPing = node.context.after(firstPingNanos, "fd.ping_interval", this::ping);
  }

  Peer peer() {
    return peer;
  }

  void stop() {
    stopped = true;
    nextPing.cancel();
  }

  private void ping() {
    node.transport.call(peer, request, settings.timeoutNanos(), this::onReply);
  }

  private void onReply(Reply reply) {
    if (stopped) {
      return;
    }
    if (reply.status() == Status.OK) {
      failures = 0;
      nextPing.start(settings.intervalNanos());
    } else if (reply.status() == Status.DISCONNECTED) {
      onDisconnect();
    } else if (reply.status() == Status.NOT_MASTER && node.config.since5()) {
      fail("no longer master");
    } else if (++failures >= settings.attempts()) {
      fail(failures + " pings failed");
    } else {
      ping();
    }
  }

  void onDisconnect() {
    if (!settings.reconnects()) {
      fail("transport disconnected");
    } else if (!redialling) {
      redialling = true;
      nextPing.cancel();
      node.transport.connect(peer, this::onRedialled);
    }
  }

  private void onRedialled() {
    redialling = false;
    if (!node.transport.isConnected(peer)) {
      fail("transport disconnected, and a new dial failed");
    } else if (!stopped) {
      ping();
    }
  }

  private void fail(String reason) {
    if (!stopped) {
      stop();
      onFailure.accept(reason);
    }
  }
}
