package electsim.core.workload;

import electsim.core.api.Log;
import electsim.core.api.Request;
import electsim.core.api.Request.Kind;
import electsim.core.api.Timer;
import electsim.core.model.Demand;
import electsim.core.model.Time;
import electsim.core.model.Workload;
import java.util.function.LongSupplier;

/** The application: it makes calls as they fall due, and holds what they share. */
final class Caller {
  /** Enough open requests to see an outage end, once nothing else about the trial is unknown. */
  private static final int LOOKOUTS = 100;

  final Engine engine;
  final Workload.Patience patience;
  final Balancer balancer;
  final Meter meter;
  private final int sizeBytes;

  private int outstanding;
  private long lastId;
  private long lastStaleId = Long.MAX_VALUE;
  private boolean hasFreshWrite;

  Caller(Engine engine, Workload workload, Balancer balancer, Meter meter) {
    this.engine = engine;
    this.patience = workload.patience();
    this.balancer = balancer;
    this.meter = meter;
    this.sizeBytes = workload.sizeBytes();
  }

  void start(Demand demand) {
    if (demand instanceof Demand.OpenLoop open) {
      startStream(Kind.WRITE, open.writesPerSecond(), open.arrivals());
      startStream(Kind.READ, open.readsPerSecond(), open.arrivals());
    } else if (demand instanceof Demand.ClosedLoop closed) {
      for (int i = 0; i < closed.clients(); i++) {
        new Client(closed).start();
      }
    }
  }

  private void startStream(Kind kind, double perSecond, Demand.Arrivals arrivals) {
    if (perSecond == 0) {
      return;
    }
    double meanNanos = Math.min(Time.LIMIT, Time.SECOND / perSecond);
    if (arrivals == Demand.Arrivals.FIXED) {
      long periodNanos = Math.round(meanNanos);
      new Stream(kind, () -> periodNanos).next.start(engine.random().below(periodNanos));
    } else {
      LongSupplier gap =
          () -> Math.round(-meanNanos * StrictMath.log(engine.random().nextDouble()));
      new Stream(kind, gap).next.start(gap.getAsLong());
    }
  }

  /** A request that finds no room fails at once, and {@code onEnd} is not run. */
  private void call(Kind kind, Runnable onEnd) {
    Meter.Ticket ticket = meter.onDue(kind);
    if (outstanding < patience.maxOutstanding()
        && (outstanding < LOOKOUTS || !meter.areAllCounted())) {
      outstanding++;
      new Call(this, ticket, onEnd).attempt();
    } else {
      meter.onFailure(ticket);
    }
  }

  void onCallEnded() {
    outstanding--;
  }

  Request newRequest(Kind kind) {
    return new Request(++lastId, kind, sizeBytes);
  }

  void onAcknowledged(Request write, Log entry) {
    hasFreshWrite |= write.id() > lastStaleId;
    engine.acknowledged(entry);
  }

  void awaitFreshWrite() {
    lastStaleId = lastId;
  }

  boolean hasFreshWrite() {
    return hasFreshWrite;
  }

  /** The requests of one kind in an open loop. */
  private final class Stream {
    final Timer next = engine.timer(this::onDue);
    private final Kind kind;
    private final LongSupplier gapNanos;

    Stream(Kind kind, LongSupplier gapNanos) {
      this.kind = kind;
      this.gapNanos = gapNanos;
    }

    private void onDue() {
      next.start(gapNanos.getAsLong());
      call(kind, () -> {});
    }
  }

  /** One client of a closed loop. */
  private final class Client {
    private final Timer thinking = engine.timer(this::onDue);
    private final Demand.ClosedLoop loop;

    Client(Demand.ClosedLoop loop) {
      this.loop = loop;
    }

    /** Starts part of the way through a thought, so that the clients are out of step. */
    void start() {
      thinking.start(engine.random().below(loop.thinkTime().sample(engine.random())));
    }

    private void onDue() {
      Kind kind = engine.random().chance(loop.readShare()) ? Kind.READ : Kind.WRITE;
      call(kind, () -> thinking.start(loop.thinkTime().sample(engine.random())));
    }
  }
}
