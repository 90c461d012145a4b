package electsim.scenarios.stats;

import static electsim.core.model.Time.MILLISECOND;

import electsim.core.model.Time;
import electsim.core.result.Leadership;
import electsim.core.result.Outage;
import electsim.core.result.Trial;
import electsim.core.result.Violation;
import electsim.core.result.Violations;
import electsim.scenarios.Case;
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

  private final Histogram detected = new Histogram();
  private final Histogram firstElected = new Histogram();
  private final Histogram elected = new Histogram();
  private final Histogram serving = new Histogram();
  private final Histogram agreed = new Histogram();
  private final Histogram election = new Histogram();
  private final Histogram sync = new Histogram();
  private final Histogram electionMessages = new Histogram();
  private final Histogram rounds = new Histogram();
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
  private final long[] wins;
  private final ExactSum[] leaderless;
  private final long deadlineNanos;
  private long events;
  private long capped;
  private long skippedFaults;
  private long overDeadline;
  private final Map<Violation, Long> violatingTrials = new EnumMap<>(Violation.class);

  public Tally(Case subject) {
    Long deadline = subject.deadlineNanos();
    deadlineNanos = deadline == null ? Long.MAX_VALUE : deadline;
    workload = subject.setup().workload() == null ? null : new WorkloadTally();
    wins = new long[subject.setup().members().size()];
    leaderless = new ExactSum[wins.length];
    Arrays.setAll(leaderless, node -> new ExactSum());
  }

  /** This is on the path of every trial, so it allocates nothing. */
  public void add(Trial trial) {
    events += trial.events();
    capped += trial.capped() ? 1 : 0;
    skippedFaults += trial.skippedFaults();
    simulated.add(trial.simulatedNanos());
    messages.add(trial.traffic().messages());
    packets.add(trial.traffic().packets());
    traffic.add(trial.traffic());
    add(trial.leadership());
    List<Outage> outages = trial.outages();
    long longestNanos = -1;
    for (int i = 0; i < outages.size(); i++) {
      add(outages.get(i));
      longestNanos = Math.max(longestNanos, outages.get(i).servingNanos());
    }
    if (longestNanos >= 0) {
      ranks.add(trial.number(), longestNanos);
    }
    if (trial.violations().any()) {
      add(trial.violations());
      ranks.addViolation(trial.number());
    }
    if (workload != null) {
      workload.add(trial);
    }
  }

  private void add(Outage outage) {
    detected.add(outage.detectedNanos());
    firstElected.add(outage.firstElectedNanos());
    elected.add(outage.electedNanos());
    serving.add(outage.servingNanos());
    agreed.add(outage.agreedNanos());
    election.add(outage.electionNanos());
    sync.add(outage.syncNanos());
    electionMessages.add(outage.electionMessages());
    rounds.add(outage.rounds());
    overDeadline += outage.servingNanos() > deadlineNanos ? 1 : 0;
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
    traffic.merge(other.traffic);
    ranks.merge(other.ranks);
    if (workload != null && other.workload != null) {
      workload.merge(other.workload);
    }
    events += other.events;
    capped += other.capped;
    skippedFaults += other.skippedFaults;
    overDeadline += other.overDeadline;
    other.violatingTrials.forEach((each, trials) -> violatingTrials.merge(each, trials, Long::sum));
  }

  private List<Histogram> histograms() {
    return List.of(
        detected,
        firstElected,
        elected,
        serving,
        agreed,
        election,
        sync,
        electionMessages,
        rounds,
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
    return new Result(
        subject.label(),
        subject.type(),
        subject.variant(),
        subject.point(),
        subject.seed(),
        trials(),
        events,
        serving.count(),
        serving.unfinished(),
        capped,
        skippedFaults,
        detected.statisticWithCurve(MILLISECOND),
        firstElected.statisticWithCurve(MILLISECOND),
        elected.statisticWithCurve(MILLISECOND),
        serving.statisticWithCurve(MILLISECOND),
        agreed.statisticWithCurve(MILLISECOND),
        election.statisticWithCurve(MILLISECOND),
        sync.statisticWithCurve(MILLISECOND),
        electionMessages.statistic(1),
        rounds.statisticWithCurve(1),
        simulated.statistic(MILLISECOND),
        messages.statistic(1),
        packets.statistic(1),
        leaderChanges.statistic(1),
        needlessElections.statistic(1),
        unavailable.statistic(MILLISECOND),
        splitBrain.statistic(MILLISECOND),
        staleLeader.statistic(MILLISECOND),
        leaderlessMs,
        traffic.meanSent(trials()),
        traffic.meanReceived(trials()),
        winners,
        Result.Violations.of(
            each -> violatingTrials.getOrDefault(each, 0L), subject.setup().hasWrites()),
        subject.deadlineNanos() == null ? null : deadline(),
        workload == null ? null : workload.result(subject.setup().durationNanos()),
        ranks.result());
  }

  private Result.Deadline deadline() {
    long outages = serving.count();
    return new Result.Deadline(
        Time.toMillis((double) deadlineNanos),
        overDeadline,
        outages == 0 ? null : (double) overDeadline / outages,
        outages == 0 ? null : Margins.ofShare(overDeadline, outages));
  }
}
