package electsim.experiments.reproduce;

import electsim.core.model.Time;
import electsim.core.result.Outage;
import electsim.scenarios.Case;
import electsim.scenarios.Scenario;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.results.Result;
import electsim.scenarios.results.Summary;
import electsim.scenarios.run.Shift;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/** A scenario and its results. */
public record Run(Scenario scenario, Summary summary) {
  /** These fix a KS distance to about 0.003, and bound the memory however many trials there are. */
  private static final long MOST_SAMPLED = 100_000;

  /** The result of a scenario that has one. */
  public Result result() {
    return only(summary.results(), "one result");
  }

  /** The result of a variant that has one. */
  public Result result(String variant) {
    return only(
        summary.results().stream().filter(result -> variant.equals(result.variant())).toList(),
        "one result of the variant \"" + variant + "\"");
  }

  private Result only(List<Result> found, String wanted) {
    if (found.size() != 1) {
      throw BadInput.at(
          scenario.source(),
          0,
          "this experiment needs "
              + wanted
              + ", and --set has made "
              + found.size()
              + "; use \"electsim run\" for that");
    }
    return found.get(0);
  }

  /** Every outage of a result. A summary keeps only percentiles, so this runs the trials again. */
  List<Outage> outages(Result result) {
    Case subject = scenario.cases().get(summary.results().indexOf(result));
    List<Outage> outages = new ArrayList<>();
    new Shift(subject)
        .run(1, Math.min(subject.trials(), MOST_SAMPLED), trial -> outages.addAll(trial.outages()));
    return outages;
  }

  Sample sample(Result result, ToLongFunction<Outage> nanos) {
    return sample(outages(result), nanos);
  }

  /** One time of each outage, in milliseconds. An unfinished one ranks above all others. */
  static Sample sample(List<Outage> outages, ToLongFunction<Outage> nanos) {
    return new Sample(
        outages.stream()
            .mapToLong(nanos)
            .filter(time -> time != Outage.ABSENT)
            .mapToDouble(time -> Time.toMillis((double) time)));
  }
}
