package electsim.spark;

import com.fasterxml.jackson.core.JsonProcessingException;
import electsim.scenarios.Case;
import electsim.scenarios.Scenario;
import electsim.scenarios.input.Json;
import electsim.scenarios.results.Result;
import electsim.scenarios.results.Summary;
import electsim.scenarios.run.Shift;
import electsim.scenarios.stats.Tally;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Runs ranges of trials as Spark tasks. Their tallies merge exactly, so retries change nothing. */
final class SparkRunner {
  private record Range(int caseIndex, long first, long count) implements Serializable {}

  /** A scenario on its way to the executors, each of which expands it once. */
  private static final class Plan implements Serializable {
    private static final long serialVersionUID = 1;

    private final String json;
    private transient @Nullable List<Case> cases;

    Plan(Scenario scenario) {
      json = Json.pretty(scenario.json());
    }

    synchronized Case get(int index) {
      if (cases == null) {
        cases = Scenario.parse(json).cases();
      }
      return cases.get(index);
    }
  }

  private SparkRunner() {}

  /** Runs every case, in about {@code tasks} tasks but at least one each. */
  static Summary run(JavaSparkContext spark, Scenario scenario, int tasks)
      throws JsonProcessingException {
    Broadcast<Plan> plan = spark.broadcast(new Plan(scenario));
    List<Range> ranges = ranges(scenario.cases(), tasks);
    // Results come back in place of tallies, which are far larger.
    Map<Integer, String> byCase =
        spark
            .parallelize(ranges, ranges.size())
            .mapToPair(range -> new Tuple2<>(range.caseIndex(), tally(plan.value(), range)))
            .reduceByKey(SparkRunner::merge, Math.min(tasks, scenario.cases().size()))
            .mapToPair(all -> new Tuple2<>(all._1(), result(plan.value(), all._1(), all._2())))
            .collectAsMap();
    List<Result> results = new ArrayList<>();
    for (String json : new TreeMap<>(byCase).values()) {
      results.add(Json.MAPPER.readValue(json, Result.class));
    }
    return Summary.of(scenario.json(), results);
  }

  private static List<Range> ranges(List<Case> cases, int tasks) {
    long perCase = ceilDiv(tasks, cases.size());
    List<Range> ranges = new ArrayList<>();
    for (int index = 0; index < cases.size(); index++) {
      long trials = cases.get(index).trials();
      long size = ceilDiv(trials, perCase);
      for (long first = 1; first <= trials; first += size) {
        ranges.add(new Range(index, first, Math.min(size, trials - first + 1)));
      }
    }
    return ranges;
  }

  private static long ceilDiv(long dividend, long divisor) {
    return (dividend + divisor - 1) / divisor;
  }

  private static Tally tally(Plan plan, Range range) {
    return new Shift(plan.get(range.caseIndex()))
        .run(range.first(), range.count(), trial -> {})
        .tally();
  }

  private static Tally merge(Tally into, Tally other) {
    into.merge(other);
    return into;
  }

  private static String result(Plan plan, int caseIndex, Tally tally) {
    return Json.pretty(tally.result(plan.get(caseIndex)));
  }
}
