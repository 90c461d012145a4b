package electsim.core.engine.host;

import electsim.core.api.Connection;
import electsim.core.api.StableStart;
import electsim.core.engine.network.Socket;
import java.util.HashMap;
import java.util.Map;

/** Has each node construct its part of a settled cluster, and joins up their connections. */
public final class SettledStart implements StableStart {
  private record End(int owner, int peer, int port) {}

  private final World world;
  private final Map<End, Socket> unpaired = new HashMap<>();
  private int leader;
  private long sharedSeed;
  private Machine current;

  public SettledStart(World world) {
    this.world = world;
    this.current = world.machines[0];
  }

  /** Tells whether the protocol constructs a start at all. */
  public boolean construct(int leader, long sharedSeed) {
    this.leader = leader;
    this.sharedSeed = sharedSeed;
    unpaired.clear();
    for (Machine machine : world.machines) {
      current = machine;
      if (!machine.member.spare() && !machine.startSettled(this)) {
        return false;
      }
    }
    if (!unpaired.isEmpty()) {
      throw new IllegalStateException("connections with one end: " + unpaired.keySet());
    }
    return true;
  }

  @Override
  public int leader() {
    return leader;
  }

  @Override
  public long sharedSeed() {
    return sharedSeed;
  }

  @Override
  public Connection established(int peer, int port, Connection.Handler handler) {
    Socket other = unpaired.remove(new End(peer, current.id, port));
    Socket socket = Socket.established(current, world.machine(peer), port, handler, other);
    if (other == null) {
      unpaired.put(new End(current.id, peer, port), socket);
    }
    return socket;
  }
}
