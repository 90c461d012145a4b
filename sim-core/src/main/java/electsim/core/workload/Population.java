package electsim.core.workload;

import electsim.core.api.Clients;
import electsim.core.model.Setup;
import electsim.core.model.Workload;
import electsim.core.result.RequestFigures;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts together the clients of one trial. */
public final class Population implements Load {
  private final Workload workload;
  private final List<ClientPort> ports = new ArrayList<>();
  private final Meter meter;
  private final Caller caller;

  public Population(Setup setup, Workload workload, Engine engine) {
    this.workload = workload;
    List<ClientPort> known = new ArrayList<>();
    for (int server = 0; server < setup.members().size(); server++) {
      ClientPort port = new ClientPort(engine, server, workload.patience().maxOutstanding());
      ports.add(port);
      if (workload.access().knows(setup.members().get(server).id())) {
        known.add(port);
      }
    }
    meter = new Meter(engine, workload.hasWrites(), setup.durationNanos());
    caller = new Caller(engine, workload, new Balancer(engine, workload, ports, known), meter);
  }

  @Override
  public Clients at(int server) {
    return ports.get(server);
  }

  @Override
  public void start() {
    if (workload.demand() != null) {
      caller.start(workload.demand());
    }
  }

  @Override
  public void beginMeasuring() {
    meter.begin();
  }

  @Override
  public void endMeasuring() {
    meter.end();
  }

  @Override
  public boolean isResolved() {
    return meter.isResolved();
  }

  @Override
  public void onReset(int server, long delayNanos) {
    ports.get(server).reset(delayNanos);
    onSilence(server);
  }

  @Override
  public void onSilence(int server) {
    ports.get(server).forget();
  }

  @Override
  public void awaitFreshWrite() {
    caller.awaitFreshWrite();
  }

  @Override
  public boolean lacksFreshWrite() {
    return workload.hasWrites() && !caller.hasFreshWrite();
  }

  @Override
  public @Nullable RequestFigures requestFigures() {
    return workload.demand() == null ? null : meter.read();
  }
}
