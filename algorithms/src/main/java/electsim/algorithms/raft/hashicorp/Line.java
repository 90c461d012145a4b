package electsim.algorithms.raft.hashicorp;

import electsim.core.api.Connection;
import electsim.core.api.Context;
import electsim.core.api.Message;
import electsim.core.api.Timer;
import electsim.core.model.Time;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * The calling end of a connection, on which requests are answered in order. A refused dial fails
 * them at once, and silence after the timeout. Nobody reads an idle connection, so one that has
 * broken is found out only by the next request, which fails.
 */
final class Line implements Connection.Handler {
  static final int PORT = 0;

  /** Consul's timeout for a dial, and for each request. */
  private static final long TIMEOUT_NANOS = Time.seconds(10);

  /** Hears what became of a request. */
  interface Caller {
    void onAnswer(Message answer);

    /** Said once for all of the line's unanswered requests. The line is of no further use. */
    void onFailure();
  }

  private record Call(Message request, Caller caller) {}

  private final Connection connection;
  private final Timer deadline;
  private final Deque<Call> calls = new ArrayDeque<>(2);
  private boolean broken;

  /** Dials a peer. */
  Line(Context context, int peer) {
    this.deadline = context.timer("call failed", this::fail);
    this.connection = context.connect(peer, PORT, TIMEOUT_NANOS, this);
  }

  void call(Message request, Caller caller) {
    calls.add(new Call(request, caller));
    if (broken) {
      deadline.start(0);
    } else if (connection.isOpen()) {
      connection.send(request);
      if (calls.size() == 1) {
        deadline.start(TIMEOUT_NANOS);
      }
    }
  }

  int unanswered() {
    return calls.size();
  }

  /** Hangs up. Its callers hear nothing more. */
  void close() {
    broken = true;
    calls.clear();
    deadline.cancel();
    connection.close();
  }

  @Override
  public void onOpen(Connection opened) {
    calls.forEach(call -> opened.send(call.request()));
    restartDeadline();
  }

  @Override
  public void onMessage(Connection from, Message answer) {
    Call call = calls.remove();
    restartDeadline();
    call.caller().onAnswer(answer);
  }

  @Override
  public void onClose(Connection closed, Connection.End end) {
    fail();
  }

  private void restartDeadline() {
    if (calls.isEmpty()) {
      deadline.cancel();
    } else {
      deadline.start(TIMEOUT_NANOS);
    }
  }

  private void fail() {
    Call first = calls.peek();
    close();
    if (first != null) {
      first.caller().onFailure();
    }
  }
}
