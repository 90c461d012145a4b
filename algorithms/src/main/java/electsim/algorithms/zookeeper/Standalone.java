package electsim.algorithms.zookeeper;

import electsim.core.api.Reporter;
import electsim.core.api.Request;

/** A lone server. It has no election and no epochs, and a write costs one fsync. */
final class Standalone implements Role {
  private final Server server;
  private final Broadcast broadcast;
  private boolean serving;

  Standalone(Server server) {
    this.server = server;
    this.broadcast = new Broadcast(server, (configuration, leader) -> {});
    server.context().report().winPending(Reporter.NO_TERM);
  }

  void start() {
    long startingNanos =
        server.config().snapshotNanos() + server.draw(server.config().overheads().pipelineStart());
    // A killed process may have left writes in the log that were never synced.
    server
        .context()
        .after(startingNanos, "pipeline started", () -> server.store().sync(this::serve));
  }

  void serve() {
    serving = true;
    server.apply(broadcast.committed());
    server.sessions().lead();
    server.context().report().follow(server.id(), Reporter.NO_TERM);
    server.context().report().ready();
  }

  @Override
  public int leader() {
    return server.id();
  }

  @Override
  public boolean isServing() {
    return serving;
  }

  @Override
  public void submit(Request write) {
    broadcast.propose(server.store().currentEpoch(), write);
  }

  @Override
  public void close() {
    broadcast.close();
  }

  @Override
  public String describe() {
    return serving ? "standalone, serving" : "standalone, starting";
  }
}
