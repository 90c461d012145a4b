package electsim.experiments.check;

import electsim.scenarios.input.BadInput;
import electsim.scenarios.input.Json;
import electsim.scenarios.results.ResultFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** All that a check found. */
public record CheckReport(int format, List<CheckResult> results) {
  /** The file of the gravest failure. */
  public static final String COUNTEREXAMPLE = "counterexample.json";

  /** The folder of the others. */
  static final String MORE = "counterexamples";

  /** Opens a folder for the counterexamples. Those of an earlier check go when it is committed. */
  public static ResultFolder open(Path folder) {
    return ResultFolder.open(folder, COUNTEREXAMPLE, MORE);
  }

  public boolean failed() {
    return results.stream().anyMatch(CheckResult::failed);
  }

  public List<Finding> findings() {
    return results.stream().flatMap(result -> result.findings().stream()).toList();
  }

  public void stage(ResultFolder folder) {
    try {
      for (Finding finding : findings()) {
        Files.writeString(folder.stage(finding.file()), Json.pretty(finding.counterexample()));
      }
    } catch (IOException e) {
      throw BadInput.of(folder.path(), e);
    }
  }

  /** The findings as lines of text, given the folder that holds their files. */
  public List<String> lines(Path folder) {
    List<String> lines = new ArrayList<>();
    for (CheckResult result : results) {
      String verdict = result.failed() ? "FAILED within" : "no failure in";
      String capped =
          result.capped() == 0
              ? ""
              : ", but " + count(result.capped()) + " reached maxEvents before they recovered";
      lines.add(
          "%s: %s %s schedule%s%s"
              .formatted(
                  result.title(),
                  verdict,
                  count(result.schedules()),
                  result.schedules() == 1 ? "" : "s",
                  capped));
      for (Finding finding : result.findings()) {
        lines.add(
            "  %s in %s. %s"
                .formatted(
                    finding.failure().title(), count(finding.schedules()), finding.explanation()));
        lines.add("    " + folder.resolve(finding.file()));
      }
    }
    if (failed()) {
      lines.add(
          "To see it happen: electsim trace " + folder.resolve(COUNTEREXAMPLE) + " --trial 1");
    }
    return lines;
  }

  private static String count(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }
}
