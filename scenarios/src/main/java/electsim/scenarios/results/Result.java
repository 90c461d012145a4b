package electsim.scenarios.results;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.core.result.Cap;
import electsim.core.result.Violation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The figures of one case. Those from {@code detectedMs} to {@code rounds} are over its outages,
 * and those from {@code simulatedMs} to {@code staleLeaderMs} over its trials.
 *
 * @param caps which caps stopped the {@code capped} trials; null in the results of version 0.1.0
 * @param leaderlessMsByNode the mean per trial, by node id
 * @param messagesByType the mean number sent in a trial, for the types that were sent
 * @param receivedByType the mean number that reached a node which handled them
 * @param winners the takings of office by node id, for the nodes that won at all
 * @param deadline null unless the scenario gives one
 * @param workload null if the cluster was idle
 * @param procedure null unless the scenario gives one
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
    @Nullable Caps caps,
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
    @Nullable ProcedureResult procedure,
    NotableTrials notableTrials)
    implements Identity {

  /** How many trials stopped at each cap. */
  public record Caps(long events, long packets) {
    public static Caps of(ToLongFunction<Cap> trials) {
      return new Caps(trials.applyAsLong(Cap.EVENTS), trials.applyAsLong(Cap.PACKETS));
    }

    long trials(Cap cap) {
      return switch (cap) {
        case EVENTS -> events;
        case PACKETS -> packets;
      };
    }
  }

  /**
   * How many trials went wrong in each way.
   *
   * @param lostWrites null without writes
   * @param divergedLogs null in results that were stored before it was looked for
   */
  public record Violations(
      long splitBrain,
      long splitBrainAtEnd,
      long twoLeadersInTerm,
      @Nullable Long lostWrites,
      @Nullable Long divergedLogs) {
    public static Violations of(ToLongFunction<Violation> trials, boolean hasWrites) {
      return new Violations(
          trials.applyAsLong(Violation.SPLIT_BRAIN),
          trials.applyAsLong(Violation.SPLIT_BRAIN_AT_END),
          trials.applyAsLong(Violation.TWO_LEADERS_IN_TERM),
          hasWrites ? trials.applyAsLong(Violation.LOST_WRITES) : null,
          trials.applyAsLong(Violation.DIVERGED_LOGS));
    }

    /** The trials that showed it; 0 if it was not looked for. */
    public long trials(Violation violation) {
      return switch (violation) {
        case SPLIT_BRAIN -> splitBrain;
        case SPLIT_BRAIN_AT_END -> splitBrainAtEnd;
        case TWO_LEADERS_IN_TERM -> twoLeadersInTerm;
        case LOST_WRITES -> Objects.requireNonNullElse(lostWrites, 0L);
        case DIVERGED_LOGS -> Objects.requireNonNullElse(divergedLogs, 0L);
      };
    }

    public boolean wasSought(Violation violation) {
      return switch (violation) {
        case LOST_WRITES -> lostWrites != null;
        case DIVERGED_LOGS -> divergedLogs != null;
        default -> true;
      };
    }

    public boolean any() {
      return Arrays.stream(Violation.values()).anyMatch(violation -> trials(violation) > 0);
    }
  }

  /**
   * The outages that were longer than the deadline, unfinished ones included.
   *
   * @param share of all outages; null if there were none
   * @param clients null if the cluster was idle
   */
  public record Deadline(
      double limitMs,
      long exceeded,
      @Nullable Double share,
      @Nullable Interval ci95,
      @Nullable LateTrials clients) {}

  /** The trials in which clients went longer than the deadline without a successful write. */
  public record LateTrials(long exceeded, double share, Interval ci95) {}

  /**
   * The numbers of trials worth replaying. A trial is ranked by its longest outage or, if that is
   * longer, its clients' longest stall.
   *
   * @param median within 0.1% of the median of the trials that had either; 1 if none had
   * @param violation the first with split brain, two leaders in a term or a lost write
   */
  public record NotableTrials(long median, long worst, @Nullable Long violation) {}

  /** Whether clients made requests. */
  public boolean hasRequests() {
    return workload != null && workload.outageMs().count() > 0;
  }

  /**
   * The time without service, which reports lead with: each trial's longest interruption if clients
   * made requests, and otherwise each of the leader's outages.
   */
  public Statistic headline() {
    if (workload == null || !hasRequests()) {
      return servingMs;
    } else if (workload.interruptionMs() != null) {
      return workload.interruptionMs();
    }
    // Version 0.1.0 stored only the two times apart.
    Statistic stalls = workload.outageMs();
    return 2 * outages > trials && median(servingMs) > median(stalls) ? servingMs : stalls;
  }

  private static double median(Statistic statistic) {
    return Objects.requireNonNullElse(statistic.p50(), Double.POSITIVE_INFINITY);
  }

  /** What a reader must know before trusting the figures, a sentence each. */
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    if (skippedFaults > 0) {
      warnings.add(title() + ": skipped " + count(skippedFaults, "fault") + " with nothing to hit");
    }
    if (capped > 0) {
      warnings.add(title() + ": " + whyCapped());
    }
    return warnings;
  }

  /** How many trials stopped at which cap, and what to do about it. */
  public String whyCapped() {
    Caps hit = caps;
    if (hit == null) {
      return count(capped, "trial") + " stopped early at a cap";
    }
    return Arrays.stream(Cap.values())
        .filter(cap -> hit.trials(cap) > 0)
        .map(cap -> count(hit.trials(cap), "trial") + " stopped early at " + cap.advice())
        .collect(Collectors.joining(", and "));
  }

  private static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
