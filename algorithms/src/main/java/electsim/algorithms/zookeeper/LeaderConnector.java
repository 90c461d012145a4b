package electsim.algorithms.zookeeper;

import electsim.core.api.Connection;
import electsim.core.api.Context;
import electsim.core.api.Message;
import electsim.core.api.Timer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Dials the winner, whose port may not be open yet, and sleeps after each refusal. */
final class LeaderConnector implements Connection.Handler {
  private static final int ATTEMPTS = 5;

  private final Server server;
  private final Context context;
  private final int leader;
  private final Consumer<Connection> onConnected;
  private final Timer sleep;
  private @Nullable Connection attempt;
  private int attempts;
  private long deadlineNanos;

  LeaderConnector(Server server, int leader, Consumer<Connection> onConnected) {
    this.server = server;
    this.context = server.context();
    this.leader = leader;
    this.onConnected = onConnected;
    this.sleep = context.timer("dial the leader", this::dial);
  }

  void start() {
    sleep.start(server.draw(server.config().overheads().dialStart()));
  }

  void cancel() {
    sleep.cancel();
    if (attempt != null) {
      attempt.close();
    }
  }

  private void dial() {
    if (attempts++ == 0) {
      deadlineNanos = context.nowNanos() + server.config().dialLimitNanos();
    }
    long leftNanos = deadlineNanos - context.nowNanos();
    if (leftNanos > 0) {
      long limitNanos = Math.min(leftNanos, server.config().oneDialLimitNanos());
      attempt = context.connect(leader, Link.PORT, limitNanos, this);
    } else {
      server.leaveRole("ran out of time to dial the leader");
    }
  }

  @Override
  public void onOpen(Connection connection) {
    attempt = null;
    onConnected.accept(connection);
  }

  @Override
  public void onMessage(Connection connection, Message message) {
    throw new IllegalStateException("a message came before its connection opened");
  }

  @Override
  public void onClose(Connection connection, Connection.End end) {
    attempt = null;
    long sleepNanos = server.config().redialNanos();
    if (attempts == ATTEMPTS || deadlineNanos - context.nowNanos() <= sleepNanos) {
      server.leaveRole("cannot reach the leader's port");
    } else {
      context.note("the leader's port is not open: sleeps before dialling again");
      sleep.start(sleepNanos);
    }
  }
}
