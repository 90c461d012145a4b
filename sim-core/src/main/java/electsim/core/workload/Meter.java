package electsim.core.workload;

import electsim.core.api.Request.Kind;
import electsim.core.result.Outage;
import electsim.core.result.ProcedureFigures.ClientCost;
import electsim.core.result.RequestFigures;
import electsim.core.result.TimeCounts;
import java.util.OptionalLong;
import java.util.function.LongConsumer;

/** Makes the figures of one trial's requests. */
final class Meter {
  private static final long NEVER = Long.MAX_VALUE;

  /** A request that has fallen due, and whether it did so while the figures counted. */
  record Ticket(Kind kind, long dueNanos, boolean counts) {}

  /** The figures of one kind of request. */
  private static final class Tally {
    final TimeCounts latencies = new TimeCounts();
    long succeeded;
    long open;
    long openThatCount;
  }

  private final Engine engine;
  private final Tally writes = new Tally();
  private final Tally reads = new Tally();
  private final Timeline timeline;

  /** The kind of request by which an outage is told. */
  private final Kind vital;

  /** Hears when each stall began, as it ends. */
  LongConsumer onServed = sinceNanos -> {};

  private boolean measuring;
  private long endNanos = NEVER;
  private long retries;

  /** Since when a vital request has been waiting, or has failed, with none succeeding. */
  private long stalledNanos = NEVER;

  private long lastFailureNanos = Long.MIN_VALUE;

  /**
   * The last time within the stall in which no request was open. Nobody asked then, so it counts
   * only once the next request meets trouble too.
   */
  private long lullNanos;

  private long longestStallNanos;

  // The stretch of time whose cost is asked for next.
  private long stretchStartNanos;
  private long longestStallInStretchNanos;
  private long failedInStretch;

  Meter(Engine engine, boolean hasWrites, long durationNanos) {
    this.engine = engine;
    this.vital = hasWrites ? Kind.WRITE : Kind.READ;
    this.timeline = new Timeline(durationNanos);
  }

  void begin() {
    measuring = true;
    longestStallNanos = 0;
    lullNanos = 0;
    stalledNanos = Math.max(stalledNanos, engine.nowNanos());
  }

  void end() {
    measuring = false;
    endNanos = engine.nowNanos();
  }

  Ticket onDue(Kind kind) {
    long nowNanos = engine.nowNanos();
    if (tally(kind).open++ == 0 && kind == vital) {
      stalledNanos = Math.min(stalledNanos, nowNanos);
      lullNanos = nowNanos - Math.max(stalledNanos, lastFailureNanos);
    }
    if (measuring) {
      tally(kind).openThatCount++;
      timeline.onDue(nowNanos);
    }
    return new Ticket(kind, nowNanos, measuring);
  }

  void onRetry(Ticket ticket) {
    retries += ticket.counts() ? 1 : 0;
    if (ticket.kind() == vital) {
      lullNanos = 0;
    }
  }

  void onSuccess(Ticket ticket) {
    long nowNanos = engine.nowNanos();
    Tally tally = tally(ticket.kind());
    if (measuring) {
      tally.succeeded++;
      timeline.onCompletion(ticket.kind(), nowNanos);
    }
    if (ticket.counts()) {
      timeline.onLatency(ticket.dueNanos(), nowNanos - ticket.dueNanos());
    }
    if (ticket.kind() == vital) {
      if (isStalled()) {
        onServed.accept(stalledNanos + lullNanos);
        longestStallNanos = Math.max(longestStallNanos, nowNanos - stalledNanos - lullNanos);
        longestStallInStretchNanos = Math.max(longestStallInStretchNanos, stallInStretchNanos());
      }
      stalledNanos = tally.open > 1 ? nowNanos : NEVER;
      lullNanos = 0;
    }
    close(ticket, nowNanos - ticket.dueNanos());
  }

  /** Ends a stretch of time and begins the next. A stall that spans both is divided among them. */
  ClientCost takeCost() {
    long openNanos = isStalled() && tally(vital).open > 0 ? stallInStretchNanos() : 0;
    ClientCost cost =
        new ClientCost(Math.max(longestStallInStretchNanos, openNanos), failedInStretch);
    stretchStartNanos = engine.nowNanos();
    longestStallInStretchNanos = 0;
    failedInStretch = 0;
    return cost;
  }

  private long stallInStretchNanos() {
    return engine.nowNanos() - Math.max(stretchStartNanos, stalledNanos + lullNanos);
  }

  void onFailure(Ticket ticket) {
    failedInStretch++;
    if (ticket.kind() == vital) {
      lastFailureNanos = engine.nowNanos();
      lullNanos = 0;
    }
    close(ticket, Outage.UNFINISHED);
  }

  private void close(Ticket ticket, long latencyNanos) {
    Tally tally = tally(ticket.kind());
    tally.open--;
    if (ticket.counts()) {
      tally.openThatCount--;
      tally.latencies.add(latencyNanos, 1);
    }
    if (endNanos != NEVER) {
      engine.reconsider();
    }
  }

  /** Whether a stall that began before the end is still going on. */
  private boolean isStalled() {
    return stalledNanos < endNanos;
  }

  OptionalLong stalledSinceNanos() {
    return isStalled() ? OptionalLong.of(stalledNanos + lullNanos) : OptionalLong.empty();
  }

  boolean isResolved() {
    return areAllCounted() && !isStalled();
  }

  /** Whether every request that counts has fallen due and ended. */
  boolean areAllCounted() {
    return endNanos != NEVER && writes.openThatCount + reads.openThatCount == 0;
  }

  /** Ends the trial. */
  RequestFigures read() {
    writes.latencies.add(Outage.UNFINISHED, writes.openThatCount);
    reads.latencies.add(Outage.UNFINISHED, reads.openThatCount);
    return new RequestFigures(
        writes.succeeded,
        reads.succeeded,
        writes.latencies,
        reads.latencies,
        retries,
        isStalled() ? Outage.UNFINISHED : longestStallNanos,
        timeline.slices());
  }

  private Tally tally(Kind kind) {
    return kind == Kind.WRITE ? writes : reads;
  }
}
