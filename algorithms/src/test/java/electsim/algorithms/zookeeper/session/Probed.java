package electsim.algorithms.zookeeper.session;

import electsim.algorithms.Trials;
import electsim.core.api.Algorithm;
import electsim.core.api.ClientContext;
import electsim.core.api.Context;
import electsim.core.api.Node;
import electsim.core.api.PeerLinks;
import electsim.core.api.Protocol;
import electsim.core.api.Quorum;
import electsim.core.api.SessionClients;
import electsim.core.api.StableStart;
import electsim.core.engine.Simulator;
import electsim.core.model.Setup;
import electsim.core.model.Time;
import electsim.core.model.Workload;
import electsim.core.trace.TraceEvent;
import java.util.ArrayList;
import java.util.List;

/** A real protocol whose sessions are kept by probes, which connect a second before time zero. */
record Probed(Protocol real, List<Probe> probes) implements Protocol, SessionClients {
  static List<TraceEvent> run(Algorithm algorithm, Setup.Builder builder, Probe... probes) {
    List<TraceEvent> events = new ArrayList<>();
    simulator(trials(algorithm, builder, probes), probes).trace(1, 1, events::add);
    return events;
  }

  static Trials trials(Algorithm algorithm, Setup.Builder builder, Probe... probes) {
    Workload.Sessions sessions = new Workload.Sessions(probes.length, Time.SECOND, false);
    Workload requests = builder.build().workload();
    builder.workload(requests == null ? Workload.of(sessions) : requests.with(sessions));
    return Trials.of(algorithm, builder);
  }

  static Simulator simulator(Trials trials, Probe... probes) {
    return new Simulator(trials.setup(), new Probed(trials.protocol(), List.of(probes)));
  }

  @Override
  public SessionClients sessionClients() {
    return this;
  }

  @Override
  public void start(ClientContext context) {
    Probe probe = probes.get(context.number() - 1);
    context.timer(() -> probe.start(context)).start(-Time.SECOND - context.nowNanos());
  }

  @Override
  public long settlingNanos() {
    return Math.max(Time.SECOND, real.settlingNanos());
  }

  @Override
  public long noticeNanos() {
    return 0;
  }

  @Override
  public Quorum quorum() {
    return real.quorum();
  }

  @Override
  public long heartbeatNanos() {
    return real.heartbeatNanos();
  }

  @Override
  public long detectionNanos() {
    return real.detectionNanos();
  }

  @Override
  public PeerLinks peerLinks() {
    return real.peerLinks();
  }

  @Override
  public Node boot(Context context) {
    return real.boot(context);
  }

  @Override
  public Node settled(Context context, StableStart start) {
    return real.settled(context, start);
  }
}
