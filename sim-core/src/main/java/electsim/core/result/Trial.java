package electsim.core.result;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that one trial measured.
 *
 * @param simulatedNanos for how long the per-trial figures were counted
 * @param cap the limit at which it stopped early; null if it did not
 * @param recovered whether, at its end, all agreed on one serving leader and, if the setup stops on
 *     recovery and has a workload, a write made after the last fault had been acknowledged
 * @param available as {@code recovered}, except that some nodes need not follow that leader
 * @param requests null unless clients made requests
 * @param sessions null unless clients kept sessions
 * @param procedure null unless the setup has one
 */
public record Trial(
    long number,
    long simulatedNanos,
    long events,
    @Nullable Cap cap,
    boolean recovered,
    boolean available,
    long skippedFaults,
    List<Outage> outages,
    Traffic traffic,
    Leadership leadership,
    Violations violations,
    @Nullable RequestFigures requests,
    @Nullable SessionFigures sessions,
    @Nullable ProcedureFigures procedure) {
  public boolean capped() {
    return cap != null;
  }

  /** How many writes clients were told had succeeded. */
  public long acknowledgedWrites() {
    return requests == null ? 0 : requests.writes();
  }

  /** The longest of its outages and of its clients' stalls. It may be {@link Outage#UNFINISHED}. */
  public long interruptionNanos() {
    long longestNanos = requests == null ? 0 : requests.outageNanos();
    for (int i = 0; i < outages.size(); i++) {
      longestNanos = Math.max(longestNanos, outages.get(i).servingNanos());
    }
    return longestNanos;
  }
}
