package electsim.scenarios.results;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The figures of one case. Those from {@code detectedMs} to {@code rounds} are over its outages,
 * and those from {@code simulatedMs} to {@code staleLeaderMs} over its trials.
 *
 * @param leaderlessMsByNode the mean per trial, by node id
 * @param messagesByType the mean number sent in a trial, for the types that were sent
 * @param receivedByType the mean number that reached a node which handled them
 * @param winners the takings of office by node id, for the nodes that won at all
 * @param deadline null unless the scenario gives one
 * @param workload null if the cluster was idle
 */
public record Result(
    @Override String label,
    String type,
    @Override @Nullable String variant,
    @Override Map<String, JsonNode> point,
    long seed,
    long trials,
    long events,
    long outages,
    long unfinished,
    long capped,
    long skippedFaults,
    Statistic detectedMs,
    Statistic firstElectedMs,
    Statistic electedMs,
    Statistic servingMs,
    Statistic agreedMs,
    Statistic electionMs,
    Statistic syncMs,
    Statistic electionMessages,
    Statistic rounds,
    Statistic simulatedMs,
    Statistic messages,
    Statistic packets,
    Statistic leaderChanges,
    Statistic needlessElections,
    Statistic unavailableMs,
    Statistic splitBrainMs,
    Statistic staleLeaderMs,
    Map<Integer, Double> leaderlessMsByNode,
    Map<String, Double> messagesByType,
    Map<String, Double> receivedByType,
    Map<Integer, Long> winners,
    Violations violations,
    @Nullable Deadline deadline,
    @Nullable WorkloadResult workload,
    NotableTrials notableTrials)
    implements Identity {

  /**
   * How many trials went wrong in each way.
   *
   * @param lostWrites null without writes
   */
  public record Violations(
      long splitBrain, long splitBrainAtEnd, long twoLeadersInTerm, @Nullable Long lostWrites) {
    public boolean any() {
      return splitBrain > 0 || twoLeadersInTerm > 0 || (lostWrites != null && lostWrites > 0);
    }
  }

  /**
   * The outages that were longer than the deadline, unfinished ones included.
   *
   * @param share of all outages; null if there were none
   */
  public record Deadline(
      double limitMs, long exceeded, @Nullable Double share, @Nullable Interval ci95) {}

  /**
   * The numbers of trials worth replaying. A trial is ranked by its longest outage.
   *
   * @param median within 0.1% of the median of the trials that had an outage; 1 if none had
   * @param violation the first with split brain, two leaders in a term or a lost write
   */
  public record NotableTrials(long median, long worst, @Nullable Long violation) {}

  /** What a reader must know before trusting the figures, a sentence each. */
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    if (skippedFaults > 0) {
      warnings.add(title() + ": skipped " + count(skippedFaults, "fault") + " with nothing to hit");
    }
    if (capped > 0) {
      warnings.add(
          title() + ": " + count(capped, "trial") + " stopped early at the cap of maxEvents");
    }
    return warnings;
  }

  private static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
