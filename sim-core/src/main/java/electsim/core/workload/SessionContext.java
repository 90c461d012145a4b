package electsim.core.workload;

import electsim.core.api.ClientContext;
import electsim.core.api.Connection;
import electsim.core.api.Timer;
import electsim.core.model.Rng;
import java.util.List;

/** What the client of a session sees. */
record SessionContext(
    int number, List<Integer> servers, Report report, Engine engine, List<ClientPort> ports)
    implements ClientContext {
  @Override
  public long nowNanos() {
    return engine.nowNanos();
  }

  @Override
  public Rng random() {
    return engine.random();
  }

  @Override
  public Timer timer(Runnable onExpiry) {
    return engine.timer(onExpiry);
  }

  @Override
  public Connection connect(int server, Connection.Handler handler) {
    return Channel.dial(engine, ports.get(engine.placeOf(server)), server, number, handler);
  }
}
