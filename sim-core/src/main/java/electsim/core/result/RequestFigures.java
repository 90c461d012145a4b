package electsim.core.result;

import java.util.List;

/**
 * What became of one trial's requests. Latencies run from when a request fell due. One that failed,
 * or was still open when the trial had to stop, is {@link Outage#UNFINISHED} among them.
 *
 * @param writes acknowledged while the per-trial figures counted, each once however often it was
 *     tried
 * @param reads answered in that time
 * @param writeLatencies of the writes that fell due in that time
 * @param retries further attempts at the requests that fell due in that time
 * @param outageNanos the longest time in which a write was waiting and none succeeded, or {@link
 *     Outage#UNFINISHED}; a workload without writes goes by its reads
 * @param timeline empty unless the trial has a duration
 */
public record RequestFigures(
    long writes,
    long reads,
    TimeCounts writeLatencies,
    TimeCounts readLatencies,
    long retries,
    long outageNanos,
    List<Slice> timeline) {
  public long failed() {
    return writeLatencies.unfinished() + readLatencies.unfinished();
  }
}
