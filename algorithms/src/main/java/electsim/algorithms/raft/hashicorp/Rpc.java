package electsim.algorithms.raft.hashicorp;

import electsim.algorithms.raft.Leader;
import electsim.algorithms.raft.RaftMessage.Forward;
import electsim.algorithms.raft.RaftMessage.Heartbeat;
import electsim.algorithms.raft.RaftMessage.Relayed;
import electsim.algorithms.raft.RaftMessage.TimeoutNow;
import electsim.algorithms.raft.RaftNode;
import electsim.algorithms.raft.Replicator;
import electsim.algorithms.raft.Transport;
import electsim.algorithms.raft.election.ElectionMessage.Candidacy;
import electsim.core.api.Connection;
import electsim.core.api.Context;
import electsim.core.api.Message;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The library's transport. Each request takes a connection of its own, from a small pool or newly
 * dialled, and is answered on it. The receiver's main loop handles one at a time, and none while it
 * waits for the disk. Heartbeats go past that loop.
 */
final class Rpc implements Transport, Connection.Handler {
  /** How many idle connections Consul keeps to each peer. */
  private static final int POOL_SIZE = 3;

  /** Answers a request to which the paper has no answer. */
  record Received() implements Message {}

  private final RaftNode node;
  private final Context context;
  private final Map<Integer, Deque<Line>> pools = new HashMap<>();

  /** Where the request that is being handled came from. */
  private @Nullable Connection asker;

  Rpc(RaftNode node) {
    this.node = node;
    this.context = node.context();
  }

  @Override
  public void open() {
    context.listen(Line.PORT, this);
  }

  @Override
  public Replicator replicator(Leader leader, int follower) {
    return new Loops(leader, follower, this);
  }

  @Override
  public void send(int to, Message message) {
    if (message instanceof Forward || message instanceof Relayed) {
      context.send(to, message); // These are Consul's own, and have their own connections.
    } else if (message instanceof Candidacy) {
      call(to, message, vote -> node.storage().whenFree(() -> node.onMessage(to, vote)), () -> {});
    } else if (message instanceof TimeoutNow) {
      call(to, message, received -> {}, this::abandonHandOver);
    } else {
      Objects.requireNonNull(asker).send(message);
    }
  }

  private void abandonHandOver() {
    Leader leader = node.leader();
    if (leader != null) {
      leader.handOver().abandon("failed to make TimeoutNow RPC");
    }
  }

  /** Makes one request. Its connection goes back to the pool once it is answered. */
  void call(int peer, Message request, Consumer<Message> onAnswer, Runnable onFailure) {
    Line line = take(peer);
    line.call(
        request,
        new Line.Caller() {
          @Override
          public void onAnswer(Message answer) {
            giveBack(peer, line);
            onAnswer.accept(answer);
          }

          @Override
          public void onFailure() {
            onFailure.run();
          }
        });
  }

  /** The connection to a peer that was used last, or else a new one. */
  Line take(int peer) {
    Line idle = pool(peer).pollLast();
    return idle != null ? idle : new Line(context, peer);
  }

  void giveBack(int peer, Line line) {
    if (pool(peer).size() < POOL_SIZE) {
      pool(peer).add(line);
    } else {
      line.close();
    }
  }

  private Deque<Line> pool(int peer) {
    return pools.computeIfAbsent(peer, id -> new ArrayDeque<>(POOL_SIZE));
  }

  @Override
  public void onMessage(Connection connection, Message request) {
    if (request instanceof Heartbeat) {
      Connection waiting = asker; // The main loop may still owe its answer.
      handle(connection, request);
      asker = waiting;
    } else {
      node.storage().whenFree(() -> handle(connection, request));
    }
  }

  private void handle(Connection connection, Message request) {
    asker = connection;
    if (request instanceof TimeoutNow) {
      connection.send(new Received());
    }
    node.onMessage(connection.peer(), request);
  }

  @Override
  public void onClose(Connection connection, Connection.End end) {}
}
