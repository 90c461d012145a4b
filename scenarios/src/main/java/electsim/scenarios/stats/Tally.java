package electsim.scenarios.stats;

import static electsim.core.model.Time.MILLISECOND;

import electsim.core.result.Cap;
import electsim.core.result.Leadership;
import electsim.core.result.Trial;
import electsim.core.result.Violation;
import electsim.core.result.Violations;
import electsim.scenarios.Case;
import electsim.scenarios.results.Percentile;
import electsim.scenarios.results.Result;
import java.io.Serializable;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The statistics of some trials of one case. A tally either takes trials, in ascending order and
 * from one simulator, or merges other tallies. However the trials are shared out, the result is the
 * same.
 */
public final class Tally implements Serializable {
  private static final long serialVersionUID = 1;

  private final OutageTally outages = new OutageTally();
  private final Histogram simulated = new Histogram();
  private final Histogram messages = new Histogram();
  private final Histogram packets = new Histogram();
  private final Histogram leaderChanges = new Histogram();
  private final Histogram needlessElections = new Histogram();
  private final Histogram unavailable = new Histogram();
  private final Histogram splitBrain = new Histogram();
  private final Histogram staleLeader = new Histogram();
  private final MessageTally traffic = new MessageTally();
  private final TrialRanks ranks = new TrialRanks();
  private final @Nullable WorkloadTally workload;
  private final @Nullable ProcedureTally procedure;
  private final long[] wins;
  private final ExactSum[] leaderless;
  private final @Nullable DeadlineTally deadline;
  private long events;
  private final Map<Cap, Long> capped = new EnumMap<>(Cap.class);
  private long skippedFaults;
  private final Map<Violation, Long> violatingTrials = new EnumMap<>(Violation.class);

  public Tally(Case subject) {
    Long deadlineNanos = subject.deadlineNanos();
    deadline = deadlineNanos == null ? null : new DeadlineTally(deadlineNanos);
    workload = subject.setup().workload() == null ? null : new WorkloadTally();
    procedure = subject.setup().procedure().isEmpty() ? null : new ProcedureTally();
    wins = new long[subject.setup().members().size()];
    leaderless = new ExactSum[wins.length];
    Arrays.setAll(leaderless, node -> new ExactSum());
  }

  /** This is on the path of every trial, so for the usual one it allocates nothing. */
  public void add(Trial trial) {
    events += trial.events();
    if (trial.cap() != null) {
      capped.merge(trial.cap(), 1L, Long::sum);
    }
    skippedFaults += trial.skippedFaults();
    simulated.add(trial.simulatedNanos());
    messages.add(trial.traffic().messages());
    packets.add(trial.traffic().packets());
    traffic.add(trial.traffic());
    add(trial.leadership());
    outages.add(trial.outages());
    if (!trial.outages().isEmpty() || trial.requests() != null) {
      ranks.add(trial.number(), trial.interruptionNanos());
    }
    if (deadline != null) {
      deadline.add(trial);
    }
    if (trial.violations().any()) {
      add(trial.violations());
      ranks.addViolation(trial.number());
    }
    if (workload != null) {
      workload.add(trial);
    }
    if (procedure != null && trial.procedure() != null) {
      procedure.add(trial.number(), trial.procedure());
    }
  }

  private void add(Leadership leadership) {
    leaderChanges.add(leadership.leaderChanges());
    needlessElections.add(leadership.needlessElections());
    unavailable.add(leadership.unavailableNanos());
    splitBrain.add(leadership.splitBrainNanos());
    staleLeader.add(leadership.staleLeaderNanos());
    for (int node = 0; node < wins.length; node++) {
      wins[node] += leadership.wins(node);
      leaderless[node].add(leadership.leaderlessNanos(node));
    }
  }

  private void add(Violations violations) {
    for (Violation violation : violations.all()) {
      violatingTrials.merge(violation, 1L, Long::sum);
    }
  }

  public void merge(Tally other) {
    List<Histogram> own = histograms();
    List<Histogram> theirs = other.histograms();
    for (int i = 0; i < own.size(); i++) {
      own.get(i).merge(theirs.get(i));
    }
    for (int node = 0; node < wins.length; node++) {
      wins[node] += other.wins[node];
      leaderless[node].merge(other.leaderless[node]);
    }
    outages.merge(other.outages);
    traffic.merge(other.traffic);
    ranks.merge(other.ranks);
    if (workload != null && other.workload != null) {
      workload.merge(other.workload);
    }
    if (procedure != null && other.procedure != null) {
      procedure.merge(other.procedure);
    }
    if (deadline != null && other.deadline != null) {
      deadline.merge(other.deadline);
    }
    events += other.events;
    other.capped.forEach((cap, trials) -> capped.merge(cap, trials, Long::sum));
    skippedFaults += other.skippedFaults;
    other.violatingTrials.forEach((each, trials) -> violatingTrials.merge(each, trials, Long::sum));
  }

  private List<Histogram> histograms() {
    return List.of(
        simulated,
        messages,
        packets,
        leaderChanges,
        needlessElections,
        unavailable,
        splitBrain,
        staleLeader);
  }

  public long trials() {
    return simulated.count();
  }

  /** The figures, given at least one trial of the case that this was made for. */
  public Result result(Case subject) {
    Map<Integer, Long> winners = new TreeMap<>();
    Map<Integer, Double> leaderlessMs = new TreeMap<>();
    for (int node = 0; node < wins.length; node++) {
      int id = subject.setup().members().get(node).id();
      leaderlessMs.put(id, leaderless[node].mean(trials(), MILLISECOND));
      if (wins[node] > 0) {
        winners.put(id, wins[node]);
      }
    }
    List<Percentile> further = subject.percentiles();
    return new Result(
        subject.label(),
        subject.type(),
        subject.variant(),
        subject.point(),
        subject.seed(),
        trials(),
        events,
        outages.serving.count(),
        outages.serving.unfinished(),
        capped.values().stream().mapToLong(Long::longValue).sum(),
        Result.Caps.of(cap -> capped.getOrDefault(cap, 0L)),
        skippedFaults,
        outages.detected.statisticWithCurve(MILLISECOND, further),
        outages.firstElected.statisticWithCurve(MILLISECOND, further),
        outages.elected.statisticWithCurve(MILLISECOND, further),
        outages.serving.statisticWithCurve(MILLISECOND, further),
        outages.agreed.statisticWithCurve(MILLISECOND, further),
        outages.election.statisticWithCurve(MILLISECOND, further),
        outages.sync.statisticWithCurve(MILLISECOND, further),
        outages.electionMessages.statistic(1, further),
        outages.rounds.statisticWithCurve(1, further),
        simulated.statistic(MILLISECOND, further),
        messages.statistic(1, further),
        packets.statistic(1, further),
        leaderChanges.statistic(1, further),
        needlessElections.statistic(1, further),
        unavailable.statistic(MILLISECOND, further),
        splitBrain.statistic(MILLISECOND, further),
        staleLeader.statistic(MILLISECOND, further),
        leaderlessMs,
        traffic.meanSent(trials()),
        traffic.meanReceived(trials()),
        winners,
        Result.Violations.of(
            each -> violatingTrials.getOrDefault(each, 0L), subject.setup().hasWrites()),
        deadline == null ? null : deadline.result(workload != null),
        workload == null ? null : workload.result(subject.setup().durationNanos(), further),
        procedure == null ? null : procedure.result(further),
        ranks.result());
  }
}
