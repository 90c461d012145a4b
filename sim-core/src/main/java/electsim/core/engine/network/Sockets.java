package electsim.core.engine.network;

import electsim.core.api.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The ports on which a process listens, and its open sockets, which must end when it does. */
final class Sockets {
  private static final int PORTS = 8;

  private final Connection.@Nullable Handler[] listeners = new Connection.Handler[PORTS];
  private final ArrayList<Socket> open = new ArrayList<>();

  /** A bit for each port that this process has given a listener. */
  private int listening;

  void reset() {
    listening = 0;
    if (!open.isEmpty()) {
      open.clear();
    }
  }

  Connection.@Nullable Handler listener(int port) {
    Connection.Handler last = listeners[port];
    return (listening & (1 << port)) == 0 ? null : last;
  }

  void listen(int port, Connection.@Nullable Handler handler) {
    listeners[port] = handler;
    listening |= 1 << port;
  }

  void add(Socket socket) {
    socket.position = open.size();
    open.add(socket);
  }

  void remove(Socket socket) {
    if (socket.position >= 0) {
      Socket last = open.remove(open.size() - 1);
      if (socket.position < open.size()) {
        open.set(socket.position, last);
        last.position = socket.position;
      }
      socket.position = -1;
    }
  }

  /** Closes the ports, and every socket in the given way. */
  void closeAll(Consumer<Socket> close) {
    listening = 0;
    List.copyOf(open).forEach(close);
  }
}
