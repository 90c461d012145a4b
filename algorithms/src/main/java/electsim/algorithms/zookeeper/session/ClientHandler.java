package electsim.algorithms.zookeeper.session;

import electsim.algorithms.zookeeper.session.ClientPacket.Connected;
import electsim.algorithms.zookeeper.session.ClientPacket.Create;
import electsim.algorithms.zookeeper.session.ClientPacket.Created;
import electsim.algorithms.zookeeper.session.ClientPacket.Data;
import electsim.algorithms.zookeeper.session.ClientPacket.Expired;
import electsim.algorithms.zookeeper.session.ClientPacket.GetData;
import electsim.algorithms.zookeeper.session.ClientPacket.Ping;
import electsim.algorithms.zookeeper.session.ClientPacket.Pong;
import electsim.algorithms.zookeeper.session.ClientPacket.SetWatches;
import electsim.algorithms.zookeeper.session.ClientPacket.WatchEvent;
import electsim.algorithms.zookeeper.session.Txn.CreateEphemeral;
import electsim.core.api.Connection;
import electsim.core.api.Message;
import java.util.ArrayDeque;
import java.util.Deque;

/** A server's side of one client. It answers in order, so reads and pings wait behind a write. */
final class ClientHandler implements Connection.Handler {
  private final SessionServer server;
  private final Connection connection;
  private final long session;
  private final Deque<Message> queued = new ArrayDeque<>();
  private boolean greeted;
  private boolean writing;

  ClientHandler(SessionServer server, Connection connection, long session) {
    this.server = server;
    this.connection = connection;
    this.session = session;
  }

  /** Answers the request to connect. A timeout of 0 means that the session has expired. */
  void greet(long timeoutNanos) {
    if (timeoutNanos == 0) {
      connection.send(new Expired());
      close();
    } else if (!greeted) {
      greeted = true;
      connection.send(new Connected(session, timeoutNanos));
    }
  }

  @Override
  public void onMessage(Connection unused, Message request) {
    server.onHeardFrom(session);
    queued.add(request);
    serve();
  }

  void onCreated(boolean succeeded) {
    if (writing) {
      writing = false;
      connection.send(new Created(server.zxid(), succeeded));
      serve();
    }
  }

  private void serve() {
    while (!writing && !queued.isEmpty()) {
      Message request = queued.remove();
      if (request instanceof Ping) {
        connection.send(new Pong());
      } else if (request instanceof GetData read) {
        read(read.path());
      } else if (request instanceof SetWatches renewal) {
        renewal.paths().forEach(path -> renewWatch(path, renewal.zxid()));
      } else if (request instanceof Create create) {
        writing = true;
        server.submit(new CreateEphemeral(session, create.path()));
      }
    }
  }

  /** From this server's memory, however far behind the leader that is. */
  private void read(String path) {
    Znode node = server.tree().get(path);
    if (node != null) {
      server.watches().add(path, connection);
    }
    connection.send(new Data(server.zxid(), path, node));
  }

  private void renewWatch(String path, long seenZxid) {
    Znode node = server.tree().get(path);
    if (node == null || node.modifiedZxid() > seenZxid) {
      connection.send(new WatchEvent(path));
    } else {
      server.watches().add(path, connection);
    }
  }

  @Override
  public void onClose(Connection unused, Connection.End end) {
    close();
  }

  /** The session outlives its connection. */
  void close() {
    connection.close();
    server.forget(session);
  }
}
