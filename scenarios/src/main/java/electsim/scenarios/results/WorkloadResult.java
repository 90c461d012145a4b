package electsim.scenarios.results;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What clients saw. The figures of requests have a count of 0 if there were none, and those of
 * sessions are null unless the workload and the algorithm have sessions.
 *
 * @param writesPerSecond per trial: acknowledged writes, each once however often it was tried
 * @param latencyMs per request, from when it fell due; failed and open ones are the unfinished
 * @param failedRequests per trial, with those still open when it had to stop
 * @param retries per trial
 * @param outageMs per trial: the longest time in which a write was waiting and none succeeded
 * @param interruptionMs per trial: that, or the leader's longest outage if it is longer; null in
 *     the results of version 0.1.0
 * @param sessionsExpired per trial
 * @param sessionSurvival per trial: the share of clients that had a session and never lost one
 * @param disconnectedMs per disconnection of a session's client, until it is connected again
 * @param lockGapMs per expiry, from when the client knows of it until it holds its lock again
 * @param timeline the duration in equal parts; empty without a duration or without requests
 */
public record WorkloadResult(
    Statistic writesPerSecond,
    Statistic readsPerSecond,
    Statistic latencyMs,
    Statistic writeLatencyMs,
    Statistic readLatencyMs,
    Statistic failedRequests,
    Statistic retries,
    Statistic outageMs,
    @Nullable Statistic interruptionMs,
    @Nullable Statistic sessionsExpired,
    @Nullable Statistic sessionSurvival,
    @Nullable Statistic disconnectedMs,
    @Nullable Statistic lockGapMs,
    List<Moment> timeline) {

  /**
   * One part of the duration, over all trials. Writes and reads count when they succeed; failures
   * and latencies count when their requests fell due.
   *
   * @param atMs its middle
   * @param meanLatencyMs null if no request fell due in it, or if one that did failed
   * @param maxLatencyMs null likewise
   */
  public record Moment(
      double atMs,
      double writesPerSecond,
      double readsPerSecond,
      double failedPerSecond,
      @Nullable Double meanLatencyMs,
      @Nullable Double maxLatencyMs) {}
}
