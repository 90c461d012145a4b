package electsim.core.workload;

import electsim.core.api.Clients;
import electsim.core.api.Connection;
import electsim.core.api.Log;
import electsim.core.api.Request;

/** The clients of an idle cluster. */
enum NoClients implements Clients {
  INSTANCE;

  @Override
  public void applied(Log committed) {}

  @Override
  public void committed(Log committed) {}

  @Override
  public void acknowledge(Log entry) {}

  @Override
  public void answer(Request read) {}

  @Override
  public void redirect(Request request, int leader) {}

  @Override
  public void refuse(Request request) {}

  @Override
  public void hangUp() {}

  @Override
  public void listen(Connection.Handler handler) {}
}
