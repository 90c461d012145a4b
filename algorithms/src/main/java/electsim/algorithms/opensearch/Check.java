package electsim.algorithms.opensearch;

import electsim.algorithms.elastic.Peer;
import electsim.algorithms.elastic.Reply;
import electsim.algorithms.elastic.Status;
import electsim.core.api.Message;
import electsim.core.api.Timer;
import java.util.function.Consumer;
import java.util.function.LongFunction;

/**
 * Fault detection of one peer, by a follower or by the leader. The interval runs from the end of
 * each check, even a failed one. A closed connection or an unhealthy disk is fatal at once.
 */
final class Check {
  private final Coordinator node;
  private final Config.Checking settings;
  private final Peer peer;
  private final LongFunction<Message> request;
  private final Consumer<String> onFailure;
  private final Timer next;
  private int failures;
  private boolean failed;
  private boolean stopped;

  /** Makes a check, not yet started. Its failure is handled with the lock. */
  Check(
      Coordinator node,
      Config.Checking settings,
      Peer peer,
      LongFunction<Message> request,
      Consumer<String> onFailure) {
    this.node = node;
    this.settings = settings;
    this.peer = peer;
    this.request = request;
    this.onFailure = onFailure;
    this.next = node.context.timer("check interval", this::send);
  }

  void start(long delayNanos) {
    next.start(delayNanos);
  }

  void stop() {
    stopped = true;
    next.cancel();
  }

  void onDisconnect(Peer gone) {
    if (gone.equals(peer)) {
      fail("disconnected");
    }
  }

  void send() {
    node.transport.call(peer, request, settings.timeoutNanos(), this::onReply);
  }

  private void onReply(Reply reply) {
    failures = reply.isOk() ? 0 : failures + 1;
    if (reply.status() == Status.DISCONNECTED) {
      fail("disconnected");
    } else if (reply.status() == Status.UNHEALTHY) {
      fail("health check failed");
    } else if (failures >= settings.retries()) {
      fail(failures + " consecutive checks failed");
    } else if (!stopped && !failed) {
      next.start(settings.intervalNanos());
    }
  }

  private void fail(String reason) {
    if (!failed) {
      failed = true;
      next.cancel();
      node.store.locked(
          () -> {
            if (!stopped) {
              onFailure.accept(reason);
            }
          });
    }
  }
}
