package electsim.experiments.check;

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
      String verdict = result.failed() ? "FAILED within" : "no failure in";
      String capped =
          result.capped() == 0
              ? ""
              : ", but "
                  + Format.count(result.capped())
                  + " reached maxEvents before they recovered";
      lines.add(
          "%s: %s %s%s"
              .formatted(
                  result.title(), verdict, Format.count(result.schedules(), "schedule"), capped));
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
}
