package electsim.core.workload;

import electsim.core.api.Clients;
import electsim.core.api.SessionClients;
import electsim.core.model.Member;
import electsim.core.model.Setup;
import electsim.core.model.Workload;
import electsim.core.result.ProcedureFigures.ClientCost;
import electsim.core.result.RequestFigures;
import electsim.core.result.SessionFigures;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Puts together the clients of one trial. */
public final class Population implements Load {
  private final Setup setup;
  private final Workload workload;
  private final Engine engine;
  private final @Nullable SessionClients sessionClients;
  private final SessionMeter sessionMeter;
  private final List<ClientPort> ports = new ArrayList<>();
  private final Meter meter;
  private final Caller caller;

  public Population(
      Setup setup, Workload workload, @Nullable SessionClients sessionClients, Engine engine) {
    this.setup = setup;
    this.workload = workload;
    this.engine = engine;
    this.sessionClients = sessionClients;
    this.sessionMeter = new SessionMeter(engine);
    List<ClientPort> known = new ArrayList<>();
    for (int server = 0; server < setup.members().size(); server++) {
      ClientPort port = new ClientPort(engine, server, workload.patience().maxOutstanding());
      ports.add(port);
      Member member = setup.members().get(server);
      if (knowsMembers() ? !member.spare() : workload.access().knows(member.id())) {
        known.add(port);
      }
    }
    meter = new Meter(engine, workload.hasWrites(), setup.durationNanos());
    caller = new Caller(engine, workload, new Balancer(engine, workload, ports, known), meter);
  }

  /** Whether clients are given the members of the moment, and not a list of their own. */
  private boolean knowsMembers() {
    return workload.access().servers().isEmpty();
  }

  @Override
  public Clients at(int server) {
    return ports.get(server);
  }

  @Override
  public long settlingNanos() {
    return sessionClients == null ? 0 : sessionClients.settlingNanos();
  }

  @Override
  public void start() {
    if (sessionClients != null && workload.sessions() != null) {
      List<Integer> servers =
          setup.members().stream().map(Member::id).filter(workload.access()::knows).toList();
      for (int number = 1; number <= workload.sessions().count(); number++) {
        sessionClients.start(
            new SessionContext(number, servers, sessionMeter.newClient(), engine, ports));
      }
    }
    if (workload.demand() != null) {
      caller.start(workload.demand());
    }
  }

  @Override
  public void beginMeasuring() {
    meter.begin();
    sessionMeter.begin();
  }

  @Override
  public void endMeasuring() {
    meter.end();
    // A trial with no duration may end before a client knows what the faults did to it.
    if (sessionClients != null && setup.durationNanos() == 0) {
      engine.timer(sessionMeter::end).start(sessionClients.noticeNanos());
    } else {
      sessionMeter.end();
    }
  }

  @Override
  public boolean isResolved() {
    return meter.isResolved() && sessionMeter.isResolved();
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
  public void onMember(int server, boolean member) {
    if (knowsMembers()) {
      caller.balancer.setKnown(ports.get(server), member);
    }
  }

  @Override
  public @Nullable ClientCost takeCost() {
    return workload.demand() == null ? null : meter.takeCost();
  }

  @Override
  public void watchStalls(LongConsumer onServed) {
    meter.onServed = onServed;
  }

  @Override
  public OptionalLong stalledSinceNanos() {
    return meter.stalledSinceNanos();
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

  @Override
  public @Nullable SessionFigures sessionFigures() {
    return sessionClients == null ? null : sessionMeter.read();
  }
}
