package electsim.experiments.tune;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.core.api.Setting;
import electsim.core.api.Settings;
import electsim.core.model.Rng;
import electsim.core.model.Time;
import electsim.experiments.tune.Advice.Status;
import electsim.experiments.tune.TimeoutRange.Precision;
import electsim.scenarios.format.SettingFormat;
import electsim.scenarios.input.Json;
import electsim.scenarios.run.Workers;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** Takes one problem from its present settings, through a search, to a confirmed winner. */
final class Advisor {
  /** The shares of the time by which each step before the confirmation must be over. */
  private static final double SEARCH_TIME = 0.5;

  private static final double SKETCH_TIME = 0.65;
  private static final double TIMING_TIME = 0.7;

  private static final long SCREENING_TRIALS = 300;
  private static final long SKETCH_TRIALS = 1000;
  private static final int SKETCHES_IN_EFFORT = 64;
  private static final long MAX_FAILOVER_TRIALS = 100_000;
  private static final long PATIENT_NANOS = Time.seconds(30);
  private static final double FIRST_BACK_OFF = 0.015;
  private static final double MOST_BACK_OFF = 0.5;

  /** A timeout under this needs evidence in its favour: that nothing misfired is not enough. */
  private static final long HASTY_NANOS = Time.SECOND;

  /** Settings with the observation that speaks for them, or against. */
  private record Outcome(Status status, Candidate candidate, Observation observation) {}

  private final Problem problem;
  private final Goal goal;
  private final TimeLimit timeLimit;
  private final CandidateRunner runner;
  private final Candidate present;
  private final Map<Candidate, List<Failover>> failovers = new LinkedHashMap<>();
  private final Map<Candidate, Double> sketchedP99Ms =
      new TreeMap<>(Comparator.comparingLong(Candidate::timeoutNanos));
  private List<Advice.Point> tradeOff = List.of();
  private List<Loss> losses = List.of();
  private int confirmations;
  private boolean searchCutShort;

  Advisor(Problem problem, Goal goal, Workers workers, TimeLimit timeLimit) {
    this.problem = problem;
    this.goal = goal;
    this.timeLimit = timeLimit;
    this.runner = new CandidateRunner(problem, goal.budget(), workers, timeLimit);
    this.present = problem.present();
  }

  Advice advise(String file) {
    timeLimit.allow(SEARCH_TIME);
    failovers(present);
    Observation before =
        new TimeoutRange(runner, goal, seed(0), List.of(present)).probe(present, Precision.FAIR);
    losses = problem.losses().stream().filter(this::canBeHelped).toList();
    Outcome outcome =
        losses.isEmpty() ? new Outcome(Status.NO_FAILOVER, present, before) : decide(before);
    Candidate chosen = outcome.candidate();
    boolean advised = outcome.status().hasSettings();
    return new Advice(
        problem.title(),
        problem.subject().type(),
        outcome.status(),
        advised && !chosen.isPresent(),
        side(present, chosen, chosen.isPresent() ? outcome.observation() : before),
        chosen.isPresent() ? null : side(chosen, chosen, outcome.observation()),
        problem.losses().stream().filter(loss -> !losses.contains(loss)).map(Loss::name).toList(),
        advised && !chosen.isPresent() ? problem.tuning().lines(settings(chosen)) : List.of(),
        problem.tuning().file(),
        advised ? heeded(chosen) : List.of(),
        Remarks.on(problem, chosen, outcome.status(), outcome.observation()),
        tradeOff,
        new Advice.Work(
            runner.events(),
            runner.simulatedMs(),
            confirmations,
            timeLimit.wasHit(),
            searchCutShort),
        advised ? file : null,
        advised ? TunedScenario.of(problem, chosen, losses, outcome.observation()) : null);
  }

  private List<String> heeded(Candidate chosen) {
    List<String> left = problem.protocol(chosen).warnings();
    return problem.protocol(present).warnings().stream()
        .filter(warning -> problem.isPresentWarnedOf() && !left.contains(warning))
        .toList();
  }

  /** False for a loss that causes no outage, or one that even a patient cluster never gets over. */
  private boolean canBeHelped(Loss loss) {
    if (failovers(present).get(problem.losses().indexOf(loss)).p99Ms() != null) {
      return true;
    }
    Candidate patient = search(0).range().atLeast(PATIENT_NANOS);
    return Double.isFinite(
        runner.worstP99Ms(patient, List.of(loss), seed(0), SCREENING_TRIALS, Long.MAX_VALUE));
  }

  private Outcome decide(Observation before) {
    Search search = search(0);
    if (!problem.background().isPerfect()) {
      Candidate best = search.best();
      if (!isUntested(search, best)) {
        return confirm(search, best, before);
      }
    }
    if (before.elections() == 0
        && !problem.isPresentWarnedOf()
        && Double.isFinite(worstP99Ms(present))) {
      sketch(search, present, DoubleStream.of(0.1, 0.25, 0.5, 1, 2));
      return new Outcome(Status.NOTHING_TO_TUNE_AGAINST, present, before);
    }
    // The present settings fail or draw a warning even here, so look only well above them.
    long roundTripNanos = problem.subject().cluster().longestRoundTripNanos();
    Search cautious =
        search(Math.max(Math.max(HASTY_NANOS, present.timeoutNanos()), 10 * roundTripNanos));
    return confirm(cautious, cautious.best(), before);
  }

  private Search search(long floorNanos) {
    return new Search(problem, goal, runner, timeLimit, losses, floorNanos);
  }

  /** Whether the scenario's troubles leave even the shortest timeout untouched. */
  private boolean isUntested(Search search, Candidate best) {
    Candidate shortest = search.range().atLeast(0);
    return (best.timeoutNanos() < HASTY_NANOS || !problem.background().hasPauses())
        && search.range().probe(shortest, Precision.ROUGH).outages() == 0
        && search.range().probe(shortest, Precision.FINE).outages() == 0
        && !timeLimit.hasPassed();
  }

  /** Tries the winner on fresh seeds, and ever longer timeouts for as long as that fails. */
  private Outcome confirm(Search search, Candidate best, Observation before) {
    boolean isPresentAsGood = isPresentAsGood(search, best, before);
    searchCutShort = timeLimit.wasHit();
    Candidate candidate = best;
    sketch(search, candidate, DoubleStream.of(0.4, 0.55, 0.7, 0.85, 1, 1.3, 1.8));
    if (isPresentAsGood) {
      Outcome outcome = attempt(present, before);
      if (outcome.status().hasSettings()) {
        return outcome;
      }
    }
    for (double backOff = FIRST_BACK_OFF; ; backOff *= 2) {
      Outcome outcome = attempt(candidate, search.range().probe(candidate, Precision.ROUGH));
      TimeoutRange range = search.range();
      if (!outcome.status().hasSettings()) {
        range.learn(candidate, outcome.observation());
      }
      sketchedP99Ms.put(candidate, worstP99Ms(candidate));
      redraw(search);
      // The fewer elections a confirmation allows, the less a small step would change its odds.
      double step = backOff * (1 + 3 / Math.sqrt(1.0 + outcome.observation().elections()));
      Candidate longer = range.scaled(candidate, 1 + Math.min(MOST_BACK_OFF, step));
      if (outcome.status().hasSettings() || longer.equals(candidate)) {
        return outcome;
      } else if (timeLimit.hasPassed()) {
        return new Outcome(Status.OUT_OF_TIME, candidate, outcome.observation());
      }
      candidate = longer;
    }
  }

  /**
   * Nobody should change a cluster, and least of all towards a shorter timeout, for no gain. A
   * search that never left its start has found none.
   */
  private boolean isPresentAsGood(Search search, Candidate candidate, Observation before) {
    if (problem.isPresentWarnedOf() || before.rate() * goal.budget().periodNanos() > 1) {
      return false;
    } else if (timeLimit.hasPassed()) {
      return candidate.equals(search.range().atLeast(present.timeoutNanos()));
    }
    return present.timeoutNanos() >= candidate.timeoutNanos()
        && search.p99Ms(present) <= Search.WORTHWHILE * search.p99Ms(candidate);
  }

  private Outcome attempt(Candidate candidate, Observation sample) {
    timeLimit.allow(confirmations == 0 ? TIMING_TIME : 1);
    failovers(candidate);
    timeLimit.allow(1);
    ConfirmationPlan plan = ConfirmationPlan.like(sample, goal);
    Observation observation =
        runner.observe(
            candidate,
            seed(++confirmations),
            Observation.NONE,
            seen -> seen.elections() > plan.allowed() || seen.exposureNanos() >= plan.nanos());
    boolean finished = observation.exposureNanos() >= plan.nanos();
    boolean failed =
        observation.elections() > plan.allowed()
            || (finished ? observation.upperRate() : observation.lowerRate())
                    * goal.budget().periodNanos()
                > 1
            || Double.isInfinite(worstP99Ms(candidate));
    boolean confirmed = finished && !searchCutShort;
    Status status = failed ? Status.UNSTABLE : confirmed ? Status.CONFIRMED : Status.UNCONFIRMED;
    return new Outcome(status, candidate, observation);
  }

  /** Measures the trade-off at multiples of a timeout, as far as the time allows. */
  private void sketch(Search search, Candidate around, DoubleStream multiples) {
    timeLimit.allow(SKETCH_TIME);
    List<Candidate> candidates =
        multiples.mapToObj(m -> search.range().scaled(around, m)).distinct().toList();
    for (Candidate each : candidates) {
      if (timeLimit.hasPassed()) {
        break;
      }
      sketchedP99Ms.put(
          each,
          runner.worstP99Ms(
              each, losses, seed(0), SKETCH_TRIALS, goal.effortEvents() / SKETCHES_IN_EFFORT));
      redraw(search);
    }
  }

  /** Brings the trade-off up to date with all that the search has seen. */
  private void redraw(Search search) {
    tradeOff =
        sketchedP99Ms.entrySet().stream()
            .map(
                each ->
                    new Advice.Point(
                        Time.toMillis((double) each.getKey().timeoutNanos()),
                        finite(each.getValue()),
                        rate(search.range().probe(each.getKey(), Precision.ROUGH))))
            .toList();
  }

  /** The failovers to report, on streams that the search has not seen. */
  private List<Failover> failovers(Candidate candidate) {
    long trials = Math.min(MAX_FAILOVER_TRIALS, problem.subject().trials());
    return failovers.computeIfAbsent(
        candidate,
        any ->
            problem.losses().stream()
                .map(loss -> runner.failover(candidate, loss, seed(0), trials))
                .toList());
  }

  private double worstP99Ms(Candidate candidate) {
    List<Failover> all = failovers(candidate);
    return Failover.worstP99Ms(
        losses.stream().map(loss -> all.get(problem.losses().indexOf(loss))).toList());
  }

  /** Describes a candidate by the settings that tuning changes. */
  private Advice.Side side(Candidate candidate, Candidate chosen, Observation observation) {
    Candidate naming =
        chosen.isPresent() ? problem.candidates(problem.usualDials()).get(0) : chosen;
    Settings settings = settings(candidate);
    Map<String, JsonNode> values = new LinkedHashMap<>();
    for (Setting<?> setting : problem.subject().algorithm().settings()) {
      if (naming.changes().containsKey(setting.name())) {
        values.put(
            setting.name(),
            settings
                .find(setting)
                .map(value -> SettingFormat.write(setting, value))
                .orElse(Json.MAPPER.nullNode()));
      }
    }
    return new Advice.Side(
        values,
        Time.toMillis((double) candidate.timeoutNanos()),
        finite(worstP99Ms(candidate)),
        failovers(candidate),
        rate(observation));
  }

  private Advice.Rate rate(Observation observation) {
    long perNanos = goal.budget().perNanos();
    return new Advice.Rate(
        observation.elections(),
        Time.toMillis(observation.exposureNanos()),
        observation.rate() * perNanos,
        observation.lowerRate() * perNanos,
        observation.upperRate() * perNanos);
  }

  private Settings settings(Candidate candidate) {
    return candidate.settings(problem.subject());
  }

  /**
   * A seed that is not the search's: 0 for the reported timings, then one for each confirmation.
   */
  private long seed(int number) {
    return Rng.derive(problem.subject().seed(), -1L - number);
  }

  private static @Nullable Double finite(double value) {
    return Double.isFinite(value) ? value : null;
  }
}
