package electsim.experiments.tune;

import electsim.core.model.Time;
import electsim.scenarios.Case;
import electsim.scenarios.Scenario;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.results.Version;
import electsim.scenarios.run.Runner;
import electsim.scenarios.run.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;

/** Tunes each algorithm of a scenario, in each of its environments. */
public final class Tuner {
  private final long beganNanos = System.nanoTime();
  private final LongConsumer progress;
  private long secondsTold;

  private Tuner(LongConsumer progress) {
    this.progress = progress;
  }

  /** Tunes on the runner's threads. Its progress hears of the seconds that pass. */
  public static TuneReport tune(Scenario scenario, Goal goal, Runner runner) {
    List<String> untunable =
        scenario.cases().stream()
            .filter(each -> each.algorithm().tuning().isEmpty())
            .map(Case::label)
            .distinct()
            .toList();
    List<Problem> problems = Problem.all(scenario);
    if (problems.isEmpty()) {
      throw BadInput.at(
          scenario.source(), 0, "nothing is declared tunable in " + String.join(", ", untunable));
    }
    List<Advice> results = new Tuner(runner.progress()).advise(problems, goal, runner.workers());
    return new TuneReport(Version.FORMAT, goal.budget(), results, untunable);
  }

  /** Each problem gets an equal share of the time that is left. */
  private List<Advice> advise(List<Problem> problems, Goal goal, Workers workers) {
    List<Advice> results = new ArrayList<>();
    for (int i = 0; i < problems.size(); i++) {
      long shareNanos = (goal.timeLimitNanos() - elapsedNanos()) / (problems.size() - i);
      TimeLimit timeLimit = new TimeLimit(shareNanos, this::elapsedNanos);
      String file = TuneReport.file(i + 1, problems.size());
      results.add(new Advisor(problems.get(i), goal, workers, timeLimit).advise(file));
    }
    return results;
  }

  /** Whoever looks at the clock also moves the progress on. */
  private long elapsedNanos() {
    long nanos = System.nanoTime() - beganNanos;
    long seconds = nanos / Time.SECOND;
    if (seconds > secondsTold) {
      progress.accept(seconds - secondsTold);
      secondsTold = seconds;
    }
    return nanos;
  }
}
