package electsim.scenarios.stats;

import static electsim.core.model.Time.MILLISECOND;

import electsim.core.model.Time;
import electsim.core.result.RequestFigures;
import electsim.core.result.SessionFigures;
import electsim.core.result.Slice;
import electsim.core.result.Trial;
import electsim.scenarios.results.Percentile;
import electsim.scenarios.results.Statistic;
import electsim.scenarios.results.WorkloadResult;
import electsim.scenarios.results.WorkloadResult.Moment;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** What clients saw, over many trials. */
final class WorkloadTally implements Serializable {
  private static final long serialVersionUID = 1;

  /** Rates and shares are kept as whole millionths. */
  private static final long RATE_UNIT = 1_000_000;

  private final Histogram writesPerSecond = new Histogram();
  private final Histogram readsPerSecond = new Histogram();
  private final Histogram failed = new Histogram();
  private final Histogram retries = new Histogram();
  private final Histogram outage = new Histogram();
  private final Histogram interruption = new Histogram();
  private final Histogram expired = new Histogram();
  private final Histogram survival = new Histogram();
  private final Share survivors = new Share();
  private final Histogram latency = new Histogram();
  private final Histogram writeLatency = new Histogram();
  private final Histogram readLatency = new Histogram();
  private final Histogram disconnected = new Histogram();
  private final Histogram lockGap = new Histogram();
  private final List<Slice> timeline = new ArrayList<>();

  void add(Trial trial) {
    if (trial.requests() != null) {
      add(trial, trial.requests());
    }
    if (trial.sessions() != null) {
      add(trial.sessions());
    }
  }

  private void add(Trial trial, RequestFigures requests) {
    if (trial.simulatedNanos() > 0) {
      double seconds = (double) trial.simulatedNanos() / Time.SECOND;
      writesPerSecond.add(Math.round(requests.writes() / seconds * RATE_UNIT));
      readsPerSecond.add(Math.round(requests.reads() / seconds * RATE_UNIT));
    }
    failed.add(requests.failed());
    retries.add(requests.retries());
    outage.add(requests.outageNanos());
    interruption.add(trial.interruptionNanos());
    latency.addAll(requests.writeLatencies(), requests.readLatencies());
    writeLatency.addAll(requests.writeLatencies());
    readLatency.addAll(requests.readLatencies());
    addToTimeline(requests.timeline());
  }

  private void add(SessionFigures sessions) {
    expired.add(sessions.expired());
    survival.add(sessions.unharmed() * RATE_UNIT / sessions.clients());
    survivors.addTrial(sessions.unharmed(), sessions.clients());
    disconnected.addAll(sessions.disconnections());
    lockGap.addAll(sessions.lockGaps());
  }

  private void addToTimeline(List<Slice> slices) {
    if (timeline.isEmpty()) {
      timeline.addAll(slices);
    } else {
      for (int i = 0; i < slices.size(); i++) {
        timeline.set(i, timeline.get(i).plus(slices.get(i)));
      }
    }
  }

  void merge(WorkloadTally other) {
    writesPerSecond.merge(other.writesPerSecond);
    readsPerSecond.merge(other.readsPerSecond);
    failed.merge(other.failed);
    retries.merge(other.retries);
    outage.merge(other.outage);
    interruption.merge(other.interruption);
    expired.merge(other.expired);
    survival.merge(other.survival);
    survivors.merge(other.survivors);
    latency.merge(other.latency);
    writeLatency.merge(other.writeLatency);
    readLatency.merge(other.readLatency);
    disconnected.merge(other.disconnected);
    lockGap.merge(other.lockGap);
    addToTimeline(other.timeline);
  }

  WorkloadResult result(long durationNanos, List<Percentile> further) {
    boolean sessions = expired.count() > 0;
    return new WorkloadResult(
        writesPerSecond.statistic(RATE_UNIT, further),
        readsPerSecond.statistic(RATE_UNIT, further),
        latency.statisticWithCurve(MILLISECOND, further),
        writeLatency.statisticWithCurve(MILLISECOND, further),
        readLatency.statisticWithCurve(MILLISECOND, further),
        failed.statistic(1, further),
        retries.statistic(1, further),
        outage.statistic(MILLISECOND, further),
        interruption.statisticWithCurve(MILLISECOND, further),
        sessions ? expired.statistic(1, further) : null,
        sessions ? survival(further) : null,
        sessions ? disconnected.statisticWithCurve(MILLISECOND, further) : null,
        sessions ? lockGap.statisticWithCurve(MILLISECOND, further) : null,
        IntStream.range(0, timeline.size()).mapToObj(i -> moment(i, durationNanos)).toList());
  }

  /** Trials in which every session survives do not show that all do, as Student's t would say. */
  private Statistic survival(List<Percentile> further) {
    Statistic plain = survival.statistic(RATE_UNIT, further);
    return plain.with(plain.ci95().withMean(survivors.interval()));
  }

  private Moment moment(int index, long durationNanos) {
    Slice slice = timeline.get(index);
    double widthNanos = (double) durationNanos / Slice.COUNT;
    double seconds = widthNanos * outage.count() / Time.SECOND;
    boolean known = slice.succeeded() > 0 && slice.failed() == 0;
    return new Moment(
        Time.toMillis((index + 0.5) * widthNanos),
        slice.writes() / seconds,
        slice.reads() / seconds,
        slice.failed() / seconds,
        known ? slice.latencyMicros() / (1e3 * slice.succeeded()) : null,
        known ? slice.maxLatencyMicros() / 1e3 : null);
  }
}
