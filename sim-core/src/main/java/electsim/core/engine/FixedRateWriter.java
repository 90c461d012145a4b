package electsim.core.engine;

import electsim.core.api.Clients;
import electsim.core.api.Log;
import electsim.core.api.Request;
import electsim.core.model.Time;
import electsim.core.model.Workload;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Gives writes, at a fixed rate, to a random one of the nodes that claim office. */
final class FixedRateWriter {
  private static final int WRITE_BYTES = 100;

  private final World world;
  private final Server[] servers;
  private final Alarm next = Alarm.of(this::write);
  private long periodNanos;
  private long lastId;
  private long lastStaleId;
  private long acknowledged;
  private boolean freshWriteAcknowledged;

  FixedRateWriter(World world) {
    this.world = world;
    this.servers = new Server[world.setup.members().size()];
    for (int i = 0; i < servers.length; i++) {
      servers[i] = new Server();
    }
  }

  Clients at(int node) {
    return servers[node];
  }

  void reset() {
    if (world.setup.workload() != null) {
      for (int node = 0; node < servers.length; node++) {
        onRestart(node);
      }
    }
    lastId = 0;
    lastStaleId = Long.MAX_VALUE;
    acknowledged = 0;
    freshWriteAcknowledged = false;
  }

  void start() {
    Workload workload = world.setup.workload();
    if (workload != null) {
      periodNanos = Math.round(Math.min(Time.LIMIT, Time.SECOND / workload.writesPerSecond()));
      world.queue.setAfter(next, world.random.workload.below(periodNanos));
    }
  }

  void beginMeasuring() {
    acknowledged = 0;
  }

  void onRestart(int node) {
    servers[node].pending.clear();
    servers[node].appliedLength = 0;
  }

  /** From now on, a new write that is acknowledged shows that the cluster has recovered. */
  void awaitFreshWrite() {
    lastStaleId = lastId;
  }

  boolean isFreshWriteAcknowledged() {
    return freshWriteAcknowledged;
  }

  long acknowledgedWrites() {
    return acknowledged;
  }

  private void write() {
    world.queue.setAfter(next, periodNanos);
    List<Machine> claimants = new ArrayList<>();
    for (Machine machine : world.machines) {
      if (world.observer.claimsOffice(machine.index)) {
        claimants.add(machine);
      }
    }
    if (!claimants.isEmpty()) {
      Machine machine = world.random.workload.pick(claimants);
      Request request = new Request(++lastId, Request.Kind.WRITE, WRITE_BYTES);
      servers[machine.index].pending.add(request);
      machine.process.receive(
          world.pool.task(Packet.Kind.REQUEST, () -> machine.process.node().onRequest(request)));
    }
  }

  private final class Server implements Clients {
    final Set<Request> pending = new HashSet<>();
    long appliedLength;

    @Override
    public void applied(Log committed) {
      if (!pending.isEmpty()) {
        for (Log entry : committed.entriesAfter(appliedLength)) {
          Request request = entry.lastRequest();
          if (request != null && pending.remove(request)) {
            acknowledged++;
            freshWriteAcknowledged |= request.id() > lastStaleId;
            world.observer.acknowledged(entry);
          }
        }
      }
      appliedLength = committed.length();
    }

    @Override
    public void answer(Request read) {}

    @Override
    public void redirect(Request request, int leader) {
      pending.remove(request);
    }

    @Override
    public void refuse(Request request) {
      pending.remove(request);
    }
  }
}
