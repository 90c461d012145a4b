package electsim.reports.summary;

import electsim.reports.html.PlainText;
import electsim.reports.html.Report;
import electsim.scenarios.Scenario;
import electsim.scenarios.results.Summary;
import electsim.scenarios.run.Runner;

/** Runs scenarios that are written with single quotes and no outer braces. */
final class Runs {
  static final String CRASH = "'nodes': 3, 'faults': [{'type': 'crash', 'target': 'leader'}], ";

  private Runs() {}

  static Scenario scenario(String keys) {
    return Scenario.parse("{" + keys.replace('\'', '"') + "}");
  }

  static Summary run(String keys) {
    return new Runner(1).run(scenario(keys));
  }

  static Report report(Summary summary) {
    return RunReport.of(summary, null, "");
  }

  static String words(Report report) {
    return PlainText.of(report.blocks()).replaceAll("\\s+", " ");
  }
}
