package electsim.algorithms.zookeeper.session;

import electsim.core.api.Message;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What passes between a client and its server. */
interface ClientPacket extends Message {
  long NO_SESSION = 0;

  record Connect(long session, long timeoutNanos, long lastZxid) implements ClientPacket {}

  record Connected(long session, long timeoutNanos) implements ClientPacket {}

  record Expired() implements ClientPacket {}

  record Ping() implements ClientPacket {}

  record Pong() implements ClientPacket {}

  /** Creates an ephemeral node, unless the path is taken. */
  record Create(String path) implements ClientPacket {}

  /** Reads a node and, if it exists, watches it. */
  record GetData(String path) implements ClientPacket {}

  /** Renews the watches of a client that has seen all up to this zxid. */
  record SetWatches(long zxid, List<String> paths) implements ClientPacket {}

  record Created(long zxid, boolean succeeded) implements ClientPacket {}

  record Data(long zxid, String path, @Nullable Znode node) implements ClientPacket {}

  /** A watched node has changed or is gone. */
  record WatchEvent(String path) implements ClientPacket {}
}
