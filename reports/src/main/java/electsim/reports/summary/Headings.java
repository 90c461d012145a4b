package electsim.reports.summary;

import electsim.reports.table.Format;
import electsim.scenarios.results.Result;
import electsim.scenarios.results.Summary;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.ToLongFunction;

/** The first lines of a report, on a page and in a terminal. */
final class Headings {
  private Headings() {}

  static String title(Summary summary) {
    String name = summary.scenario().path("name").asText();
    return name.isBlank() ? "Leader elections" : name;
  }

  static String title(Map<String, Summary> runs) {
    return "Comparing " + Format.list(List.copyOf(runs.keySet()));
  }

  /** Such as "5 nodes, 10,000 trials each, seed 1". */
  static String facts(Summary summary) {
    List<Result> results = summary.results();
    List<String> seeds = results.stream().map(r -> Long.toString(r.seed())).distinct().toList();
    return range(results, result -> result.leaderlessMsByNode().size(), "node")
        + ", "
        + range(results, Result::trials, "trial")
        + (results.size() > 1 ? " each, " : ", ")
        + (seeds.size() == 1 ? "seed " + seeds.get(0) : seeds.size() + " seeds");
  }

  private static String range(List<Result> results, ToLongFunction<Result> figure, String noun) {
    LongSummaryStatistics range = results.stream().mapToLong(figure).summaryStatistics();
    return (range.getMin() == range.getMax() ? "" : Format.count(range.getMin()) + " to ")
        + Format.count(range.getMax(), noun);
  }
}
