package electsim.bench.real;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;

/**
 * Opens a session and closes it. These two writes leave every server with the same zxid of the
 * present epoch. It is a program, so that it can run in a server's network namespace.
 */
public final class ZooKeeperSession {
  private static final int TIMEOUT_MILLIS = 30_000;
  private static final int CLOSE_SESSION = -11;

  private ZooKeeperSession() {}

  /** Takes the server's address and client port. */
  public static void main(String[] args) throws IOException {
    try (Socket socket = new Socket(args[0], Integer.parseInt(args[1]))) {
      socket.setSoTimeout(TIMEOUT_MILLIS);
      // ConnectRequest: protocol version, last zxid seen, timeout, session id, empty password.
      ByteBuffer connect = ByteBuffer.allocate(28);
      connect.putInt(0).putLong(0).putInt(TIMEOUT_MILLIS).putLong(0).putInt(0);
      exchange(socket, connect);
      exchange(socket, ByteBuffer.allocate(8).putInt(1).putInt(CLOSE_SESSION));
    }
  }

  private static void exchange(Socket socket, ByteBuffer request) throws IOException {
    ByteBuffer frame = ByteBuffer.allocate(Integer.BYTES + request.capacity());
    socket.getOutputStream().write(frame.putInt(request.capacity()).put(request.flip()).array());
    DataInputStream reply = new DataInputStream(socket.getInputStream());
    reply.skipNBytes(reply.readInt());
  }
}
