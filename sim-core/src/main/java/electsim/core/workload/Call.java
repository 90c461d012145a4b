package electsim.core.workload;

import electsim.core.api.Log;
import electsim.core.api.Message;
import electsim.core.api.Request;
import electsim.core.api.Timer;
import org.jspecify.annotations.Nullable;

/** One read or write, through all its attempts. It only ever waits for one thing. */
final class Call {
  private final Caller caller;
  private final Engine engine;
  private final Meter.Ticket ticket;
  private final Runnable onEnd;
  private final Timer timer;
  private Runnable next = () -> {};
  private int retries;
  private @Nullable ClientPort lastFailed;

  Call(Caller caller, Meter.Ticket ticket, Runnable onEnd) {
    this.caller = caller;
    this.engine = caller.engine;
    this.ticket = ticket;
    this.onEnd = onEnd;
    this.timer = engine.timer(() -> next.run());
  }

  void attempt() {
    new Attempt(caller.balancer.choose(lastFailed), false).send();
  }

  private void after(long delayNanos, Runnable step) {
    next = step;
    timer.start(delayNanos);
  }

  /** Waits for half to all of a back-off, so that calls which failed together part. */
  private void retryElsewhere(ClientPort failed) {
    lastFailed = failed;
    caller.balancer.onFailure(failed);
    if (retries == caller.patience.retries()) {
      caller.meter.onFailure(ticket);
      end();
      return;
    }
    double doubled = Math.scalb((double) caller.patience.backoffNanos(), retries++);
    long limitNanos = Math.max(caller.patience.timeoutNanos(), caller.patience.backoffNanos());
    long backoffNanos = (long) Math.min(doubled, (double) limitNanos);
    caller.meter.onRetry(ticket);
    after(backoffNanos - engine.random().below(backoffNanos / 2), this::attempt);
  }

  private void end() {
    caller.onCallEnded();
    onEnd.run();
  }

  /** One request to one server. Its port ends it with at most one of the replies. */
  final class Attempt {
    final Request request = caller.newRequest(ticket.kind());
    private final long deadlineNanos = engine.nowNanos() + caller.patience.timeoutNanos();
    private final ClientPort port;
    private final boolean redirected;

    private Attempt(ClientPort port, boolean redirected) {
      this.port = port;
      this.redirected = redirected;
    }

    private void send() {
      unlessLate(engine.travelNanos(port.server), this::arrive);
    }

    private void arrive() {
      after(deadlineNanos - engine.nowNanos(), this::timeOut);
      port.take(this);
    }

    void acknowledge(Log entry) {
      succeed(Message.HEADER_BYTES, entry);
    }

    void answer() {
      succeed(Message.HEADER_BYTES + (long) request.sizeBytes(), null);
    }

    void redirect(int leader) {
      reply(Message.HEADER_BYTES, () -> follow(leader));
    }

    void refuse() {
      reply(Message.HEADER_BYTES, () -> retryElsewhere(port));
    }

    void reset(long delayNanos) {
      unlessLate(delayNanos + engine.travelNanos(port.server), this::lose);
    }

    private void succeed(long bytes, @Nullable Log entry) {
      int leader = engine.leaderOf(port.server);
      reply(
          bytes,
          () -> {
            if (entry != null) {
              caller.onAcknowledged(request, entry);
            }
            caller.balancer.onLeaderNamed(leader);
            caller.meter.onSuccess(ticket);
            end();
          });
    }

    /** A second redirection in a row, or one to a server that is down, is as good as a refusal. */
    private void follow(int leader) {
      ClientPort named = caller.balancer.onLeaderNamed(leader);
      if (named == null || redirected) {
        retryElsewhere(port);
      } else {
        new Attempt(named, true).send();
      }
    }

    private void reply(long bytes, Runnable onArrival) {
      unlessLate(engine.replyNanos(port.server, bytes), onArrival);
    }

    private void unlessLate(long delayNanos, Runnable step) {
      long leftNanos = deadlineNanos - engine.nowNanos();
      after(Math.min(delayNanos, leftNanos), delayNanos <= leftNanos ? step : this::timeOut);
    }

    private void timeOut() {
      port.abandon(this);
      lose();
    }

    private void lose() {
      caller.balancer.onUnreachable(port);
      retryElsewhere(port);
    }
  }
}
