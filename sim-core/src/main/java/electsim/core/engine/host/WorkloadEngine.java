package electsim.core.engine.host;

import electsim.core.api.Log;
import electsim.core.api.Node;
import electsim.core.api.Timer;
import electsim.core.engine.clock.Alarm;
import electsim.core.engine.network.Packet;
import electsim.core.model.Distribution;
import electsim.core.model.Network;
import electsim.core.model.Rng;
import electsim.core.model.Workload;
import electsim.core.workload.Engine;
import electsim.core.workload.Load;
import electsim.core.workload.Population;
import java.util.Objects;

/** What a workload sees of the world. */
final class WorkloadEngine implements Engine {
  private final World world;
  private final Workload workload;
  private final Distribution latency;
  private final long[] distanceNanos;

  WorkloadEngine(World world, Workload workload) {
    this.world = world;
    this.workload = workload;
    Network network = world.setup.network();
    String site = workload.access().site();
    latency = Objects.requireNonNullElse(workload.access().latency(), network.latency());
    distanceNanos =
        world.setup.members().stream()
            .mapToLong(member -> site.isEmpty() ? 0 : network.distanceNanos(site, member.site()))
            .toArray();
  }

  Load newLoad() {
    return new Population(world.setup, workload, world.protocol.sessionClients(), this);
  }

  @Override
  public long nowNanos() {
    return world.nowNanos();
  }

  @Override
  public Rng random() {
    return world.random.workload;
  }

  @Override
  public Timer timer(Runnable onExpiry) {
    return new ClientTimer(onExpiry);
  }

  @Override
  public long travelNanos(int server) {
    return latency.sample(random()) + distanceNanos[server];
  }

  @Override
  public long replyNanos(int server, long bytes) {
    return world.wire.sendingNanos(server, bytes) + travelNanos(server);
  }

  @Override
  public boolean isAlive(int server) {
    return world.machines[server].process.isAlive();
  }

  @Override
  public boolean refuses(int server) {
    return world.transport.isTcp() && world.machines[server].answers();
  }

  @Override
  public void deliver(int server, Runnable task) {
    world.machines[server].process.receive(world.pool.task(Packet.Kind.REQUEST, task));
  }

  @Override
  public Node node(int server) {
    return world.machines[server].process.node();
  }

  @Override
  public int placeOf(int id) {
    return world.machine(id).index;
  }

  @Override
  public int leaderOf(int server) {
    return world.observer.leaderOf(server);
  }

  @Override
  public void acknowledged(Log write) {
    world.observer.acknowledged(write);
  }

  @Override
  public void reconsider() {
    world.observer.touch();
  }

  private final class ClientTimer extends Alarm implements Timer {
    private final Runnable onExpiry;

    ClientTimer(Runnable onExpiry) {
      this.onExpiry = onExpiry;
    }

    @Override
    public void start(long delayNanos) {
      world.queue.setAfter(this, Math.max(0, delayNanos));
    }

    @Override
    public void cancel() {
      silence();
    }

    @Override
    public boolean isRunning() {
      return isSet();
    }

    @Override
    protected void ring() {
      onExpiry.run();
    }
  }
}
