package electsim.experiments.paper;

import electsim.experiments.paper.Claim.Evidence;
import electsim.experiments.reproduce.Lab;
import electsim.reports.chart.Estimate;
import electsim.reports.table.Format;
import electsim.scenarios.Scenario;
import electsim.scenarios.results.WorkloadResult;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * How often the leader would have to fail for a claimed gain to appear over one baseline.
 *
 * @param baseline across a single failure, as is {@code optimized}
 * @param periodMs from one failure to the next; NaN if no rate gives the gain
 * @param recurring both algorithms at that rate; null if there is none, or it takes too long
 */
record FailureRate(
    double claimed,
    Entrant baseline,
    Entrant optimized,
    double periodMs,
    @Nullable Recurring recurring) {

  /** The claim's figure under failures that recur. */
  record Recurring(Estimate baseline, Estimate optimized) {
    Estimate change() {
      return Gains.change(baseline, optimized);
    }
  }

  /** The rate aims at the claim exactly, so half of all true confirmations fall a little short. */
  static final double LEAST_CONFIRMED = 0.9;

  private static final double LONGEST_PERIOD_MS = 120_000;

  /** Trials repeat until they add up to this much simulated time, within their other limits. */
  private static final double BUDGET_MS = 150_000;

  /** An interval narrows with the trials, so rare failures get shorter trials and not fewer. */
  private static final long FEWEST_TRIALS = 12;

  private static final int FEWEST_FAILURES_A_TRIAL = 3;
  private static final int MOST_FAILURES_A_TRIAL = 10;

  /** Derives the rate from single failures, and then simulates it. */
  static FailureRate find(
      Load.Target target, String label, Lineup steady, Lineup failing, Lab lab) {
    Entrant baseline = failing.get(label);
    Entrant optimized = failing.get(target.family().optimized);
    double outageMs = Math.max(outageMs(baseline), outageMs(optimized));
    OptionalDouble period =
        line(target, steady, optimized)
            .periodSeconds(line(target, steady, baseline), target.change(), outageMs / 1000);
    double periodMs = Math.rint(1000 * period.orElse(Double.NaN));
    // A failed leader stays down until it has been replaced, and is back before the next one fails.
    double downMs = (outageMs + periodMs) / 2;
    Recurring recurring =
        periodMs >= 1 && periodMs <= LONGEST_PERIOD_MS
            ? new Recurring(
                target.of(repeat(baseline, periodMs, downMs, failing.scenario(), lab)),
                target.of(repeat(optimized, periodMs, downMs, failing.scenario(), lab)))
            : null;
    return new FailureRate(target.change(), baseline, optimized, periodMs, recurring);
  }

  private static BreakEven line(Load.Target target, Lineup steady, Entrant failing) {
    return BreakEven.of(
        target.of(steady.get(failing.label())).value(),
        target.of(failing).value(),
        failing.seconds());
  }

  /** Runs the same case again, with its failure once in every period. */
  private static Entrant repeat(
      Entrant single, double periodMs, double downMs, Scenario scenario, Lab lab) {
    long fitting = (long) (BUDGET_MS / FEWEST_TRIALS / periodMs);
    double durationMs =
        periodMs * Math.max(FEWEST_FAILURES_A_TRIAL, Math.min(MOST_FAILURES_A_TRIAL, fitting));
    long affordable = Math.max(FEWEST_TRIALS, Math.round(BUDGET_MS / durationMs));
    Scenario repeated =
        scenario
            .only(single.subject())
            .edit()
            .with("faults.0.at", "0ms")
            .with("faults.0.every", time(periodMs))
            .with("faults.0.for", time(downMs))
            .with("duration", time(durationMs))
            .with("trials", Math.min(affordable, single.subject().trials()))
            .check();
    return new Entrant(repeated.cases().get(0), lab.run(repeated).result());
  }

  private static String time(double ms) {
    return Math.round(1000 * ms) + "us";
  }

  /** The outage as its clients saw it. */
  static double outageMs(Entrant entrant) {
    return entrant.served(WorkloadResult::outageMs).value();
  }

  /** Such as "killed leader". */
  String failure() {
    return String.valueOf(baseline.result().variant());
  }

  /** Whether the simulation at that rate shows the gain. */
  boolean confirmed() {
    return recurring != null && Gains.reaches(recurring.change(), LEAST_CONFIRMED * claimed);
  }

  /** The simulation at that rate, if there was one. */
  Optional<Evidence> evidence() {
    return Optional.ofNullable(recurring)
        .map(
            both ->
                new Evidence(
                    "with a " + failure() + " every " + Format.duration(periodMs),
                    baseline.timeouts().text(),
                    both.baseline().value(),
                    both.optimized().value(),
                    both.change(),
                    Gains.shortfall(both.change(), LEAST_CONFIRMED * claimed)));
  }
}
