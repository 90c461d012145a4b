package electsim.core.engine.host;

import electsim.core.api.Clients;
import electsim.core.api.Connection;
import electsim.core.api.Log;
import electsim.core.api.Request;

/** A node's way to the clients of the present trial. The observer too sees what it applies. */
record WatchedClients(World world, int node) implements Clients {
  @Override
  public void applied(Log committed) {
    world.observer.applied(node, committed);
    clients().applied(committed);
  }

  @Override
  public void committed(Log committed) {
    world.observer.applied(node, committed);
    clients().committed(committed);
  }

  @Override
  public void acknowledge(Log entry) {
    clients().acknowledge(entry);
  }

  @Override
  public void answer(Request read) {
    clients().answer(read);
  }

  @Override
  public void redirect(Request request, int leader) {
    clients().redirect(request, leader);
  }

  @Override
  public void refuse(Request request) {
    clients().refuse(request);
  }

  @Override
  public void hangUp() {
    clients().hangUp();
  }

  @Override
  public void listen(Connection.Handler handler) {
    clients().listen(handler);
  }

  private Clients clients() {
    return world.clients.at(node);
  }
}
