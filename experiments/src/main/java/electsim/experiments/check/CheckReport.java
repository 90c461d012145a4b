package electsim.experiments.check;

import electsim.core.result.Cap;
import electsim.reports.table.Format;
import electsim.scenarios.input.Json;
import electsim.scenarios.results.ResultFolder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** All that a check found. */
public record CheckReport(int format, List<CheckResult> results) {
  /** The file of the gravest failure. */
  public static final String COUNTEREXAMPLE = "counterexample.json";

  /** The folder of the others. */
  static final String MORE = "counterexamples";

  /**
   * Opens a folder for the counterexamples. Those of an earlier check are kept among the others.
   */
  public static ResultFolder open(Path folder) {
    return ResultFolder.openKeeping(folder, COUNTEREXAMPLE, MORE);
  }

  public boolean failed() {
    return results.stream().anyMatch(CheckResult::failed);
  }

  /** Whether some schedule stopped at a cap, and so could still have gone wrong. */
  public boolean unfinished() {
    return results.stream().anyMatch(result -> result.capped() > 0);
  }

  /** Whether it failed only by exceptions, which are faults of electsim's or of a plugin's. */
  public boolean onlyThrew() {
    return failed()
        && findings().stream()
            .map(Finding::failure)
            .allMatch(failure -> !failure.isFatal() || failure == Failure.EXCEPTION);
  }

  public List<Finding> findings() {
    return results.stream().flatMap(result -> result.findings().stream()).toList();
  }

  public void stage(ResultFolder folder) {
    findings().forEach(each -> folder.write(each.file(), Json.pretty(each.counterexample())));
  }

  /** The findings as lines of text, given the folder that holds their files. */
  public List<String> lines(Path folder) {
    List<String> lines = new ArrayList<>();
    for (CheckResult result : results) {
      lines.add(result.title() + ": " + verdict(result));
      for (Cap cap : result.caps()) {
        lines.add("  Schedules stopped at " + cap.advice() + ".");
      }
      for (Finding finding : result.findings()) {
        lines.add(
            "  %s in %s. %s"
                .formatted(
                    finding.failure().title(),
                    Format.count(finding.schedules()),
                    finding.explanation()));
        lines.add("    " + folder.resolve(finding.file()));
      }
    }
    if (failed()) {
      lines.add(
          "To see it happen: electsim trace " + folder.resolve(COUNTEREXAMPLE) + " --trial 1");
    }
    return lines;
  }

  private static String verdict(CheckResult result) {
    String schedules = Format.count(result.schedules(), "schedule");
    if (result.failed()) {
      return "FAILED within " + schedules;
    }
    if (result.capped() > 0) {
      return "UNFINISHED: %s of %s did not run to the end"
          .formatted(Format.count(result.capped()), schedules);
    }
    long changing = result.changingMembers();
    return "no failure in "
        + schedules
        + (changing == 0 ? "" : ", " + Format.count(changing) + " with changes of members");
  }
}
