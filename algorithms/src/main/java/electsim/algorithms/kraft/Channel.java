package electsim.algorithms.kraft;

import electsim.algorithms.kraft.Rpc.ApiVersions;
import electsim.core.api.Connection;
import electsim.core.api.Context;
import electsim.core.api.Message;
import electsim.core.api.Timer;
import electsim.core.model.Time;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The connection over which a node asks one peer, dialled on demand: Kafka's {@code RequestManager}
 * and {@code NetworkClient} for one destination. One request is in flight, and the rest queue.
 */
final class Channel implements Connection.Handler {
  static final int PORT = 0;

  private static final long FIRST_REDIAL_NANOS = Time.millis(50);
  private static final long LONGEST_REDIAL_NANOS = Time.millis(500);
  private static final long LONGEST_SETUP_NANOS = Time.seconds(30);
  private static final double BACKOFF_JITTER = 0.2;

  /** One request. Its deadline starts anew when it leaves the queue. */
  private static final class Call {
    final Rpc request;
    long deadlineNanos;

    Call(Rpc request, long deadlineNanos) {
      this.request = request;
      this.deadlineNanos = deadlineNanos;
    }
  }

  private final KRaftNode node;
  private final Context context;
  private final int peer;
  private final Deque<Call> unsent = new ArrayDeque<>(2);
  private final Timer timeout;
  private final Timer retryBackoff;
  private final Timer redialBackoff;
  private @Nullable Connection connection;
  private @Nullable Call inFlight;

  /** The call whose outcome the node's present state waits for. */
  private @Nullable Call awaited;

  private int failures;

  Channel(KRaftNode node, int peer) {
    this.node = node;
    this.context = node.context;
    this.peer = peer;
    this.timeout = context.timer("request timeout", this::onTimeout);
    this.retryBackoff = context.timer("retry back-off", node.thread::wakeUp);
    this.redialBackoff = context.timer("reconnect back-off", this::failUnsent);
  }

  /** Takes over a connection that has long been open. */
  void adopt(Connection established) {
    connection = established;
  }

  boolean isAwaiting() {
    return awaited != null;
  }

  boolean isBackingOff() {
    return retryBackoff.isRunning();
  }

  boolean isReady() {
    return !isAwaiting() && !isBackingOff();
  }

  /** Makes a request, for which the channel must be ready. */
  void send(Rpc request) {
    awaited = new Call(request, deadlineNanos());
    unsent.add(awaited);
    advance();
  }

  /** Loses interest in what was asked. It still takes its turn on the connection. */
  void forget() {
    awaited = null;
    retryBackoff.cancel();
  }

  private long deadlineNanos() {
    return context.nowNanos() + node.config.requestTimeoutNanos();
  }

  /** Sends or dials for the next request, if it can, and watches the nearest deadline. */
  private void advance() {
    if (inFlight == null && !unsent.isEmpty()) {
      if (connection != null && connection.isOpen()) {
        inFlight = unsent.remove();
        inFlight.deadlineNanos = deadlineNanos();
        connection.send(inFlight.request);
      } else if (connection == null && !redialBackoff.isRunning()) {
        long setupNanos = backoffNanos(node.config.connectionSetupNanos(), LONGEST_SETUP_NANOS);
        connection = context.connect(peer, PORT, setupNanos, this);
      }
    }
    Call next = nextToExpire();
    if (next == null) {
      timeout.cancel();
    } else {
      timeout.start(Math.max(0, next.deadlineNanos - context.nowNanos()));
    }
  }

  private @Nullable Call nextToExpire() {
    Call queued = unsent.peek();
    return inFlight == null || (queued != null && queued.deadlineNanos < inFlight.deadlineNanos)
        ? queued
        : inFlight;
  }

  private void onTimeout() {
    if (nextToExpire() == inFlight) {
      Objects.requireNonNull(connection).close();
      onDisconnect();
    } else {
      Call expired = unsent.remove();
      advance();
      complete(expired, null);
    }
  }

  @Override
  public void onOpen(Connection opened) {
    unsent.addFirst(new Call(new ApiVersions(), deadlineNanos()));
    advance();
  }

  @Override
  public void onMessage(Connection from, Message response) {
    Call answered = Objects.requireNonNull(inFlight);
    inFlight = null;
    failures = 0;
    advance();
    complete(answered, (Rpc) response);
  }

  @Override
  public void onClose(Connection closed, Connection.End end) {
    onDisconnect();
  }

  private void onDisconnect() {
    connection = null;
    redialBackoff.start(backoffNanos(FIRST_REDIAL_NANOS, LONGEST_REDIAL_NANOS));
    failures++;
    if (inFlight != null) {
      unsent.addFirst(inFlight);
      inFlight = null;
    }
    failUnsent();
  }

  /** A request that is made while redialling is barred fails when the bar ends. */
  private void failUnsent() {
    List<Call> failed = List.copyOf(unsent);
    unsent.clear();
    timeout.cancel();
    failed.forEach(call -> complete(call, null));
  }

  /** A time that doubles with each failure in a row. */
  private long backoffNanos(long firstNanos, long longestNanos) {
    double doubled = Math.min((double) longestNanos, Math.scalb((double) firstNanos, failures));
    double factor = 1 + BACKOFF_JITTER * (2 * context.random().nextDouble() - 1);
    return Math.min(longestNanos, (long) (doubled * factor));
  }

  /** Hands the thread a response, or null for a failure. */
  private void complete(Call call, @Nullable Rpc response) {
    node.thread.submit(
        () -> {
          if (call == awaited) {
            awaited = null;
            if (!node.onOutcome(peer, response)) {
              retryBackoff.start(node.config.retryBackoffNanos());
            }
          }
        });
  }
}
