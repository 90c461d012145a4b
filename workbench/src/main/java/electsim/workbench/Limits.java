package electsim.workbench;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.reports.table.Format;
import electsim.scenarios.Case;
import electsim.scenarios.Scenario;
import electsim.scenarios.input.BadInput;

/** How much one request may ask of a machine at which somebody is waiting. */
final class Limits {
  static final int REQUEST_BYTES = 2_000_000;
  static final int JOBS = 16;

  private static final int CASES = 500;
  private static final int NODES = 1_000;
  private static final long TRIALS = 100_000_000;
  private static final String WAY_OUT = "save the scenario and use \"electsim run\"";

  static final String TOO_LARGE =
      "The request is above the workbench's limit of %s MB. The command line takes larger files."
          .formatted(REQUEST_BYTES / 1_000_000);
  static final String TOO_BUSY =
      "The workbench is at its limit of " + JOBS + " jobs at once. Close some of its tabs.";

  private Limits() {}

  static String tooSlow(String limit) {
    return "stopped at the workbench's limit of " + limit + "; use fewer trials, or " + WAY_OUT;
  }

  /** Counts the variants and the sweep as they are written, since expanding them is work too. */
  static void requireFewCases(JsonNode written) {
    double cases = Math.max(1, written.path("variants").size());
    boolean sameAlgorithms = written.findValues("algorithms").size() == 1;
    cases *= sameAlgorithms ? Math.max(1, written.path("algorithms").size()) : 1;
    for (JsonNode values : written.path("sweep")) {
      cases *= Math.max(1, values.size());
    }
    require((long) cases, CASES, "cases or more");
  }

  static void requireWithin(Scenario scenario) {
    require(scenario.cases().size(), CASES, "cases");
    for (Case each : scenario.cases()) {
      require(each.setup().members().size(), NODES, "nodes");
    }
    require(scenario.totalTrials(), TRIALS, "trials in all");
  }

  private static void require(long count, long limit, String things) {
    if (count > limit) {
      throw new BadInput(
          "the scenario has %s %s, and the workbench's limit is %s; use fewer, or %s"
              .formatted(Format.count(count), things, Format.count(limit), WAY_OUT));
    }
  }
}
