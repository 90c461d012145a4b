package electsim.cli;

import electsim.scenarios.Case;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.input.Json;
import electsim.scenarios.input.Nearest;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that choose among a scenario's cases, as a picocli mixin. */
final class CaseOptions {
  @Option(names = "--algorithm", paramLabel = "LABEL", description = "Default: the first.")
  @Nullable String label;

  @Option(names = "--variant", paramLabel = "NAME", description = "Default: the first.")
  @Nullable String variant;

  @Option(
      names = "--point",
      paramLabel = "PATH=VALUE",
      description = "A swept value, such as nodes=5. May be repeated. Default: the first.")
  Map<String, String> point = new LinkedHashMap<>();

  /** The cases that the flags allow, in order. There is at least one. */
  List<Case> choose(List<Case> all) {
    List<Case> cases = keep(all, "--algorithm", label, Case::label);
    cases = keep(cases, "--variant", variant, Case::variant);
    for (Map.Entry<String, String> wanted : point.entrySet()) {
      String path = wanted.getKey();
      if (!all.get(0).point().containsKey(path)) {
        String advice = Nearest.advice(path, all.get(0).point().keySet());
        throw new BadInput("--point: the scenario does not sweep \"" + path + "\"; " + advice);
      }
      cases = keep(cases, "--point " + path, wanted.getValue(), each -> valueAt(each, path));
    }
    return cases;
  }

  private static String valueAt(Case each, String path) {
    return Json.plain(Objects.requireNonNull(each.point().get(path)));
  }

  private static List<Case> keep(
      List<Case> cases,
      String flag,
      @Nullable String wanted,
      Function<Case, @Nullable String> name) {
    if (wanted == null) {
      return cases;
    }
    List<Case> kept = cases.stream().filter(each -> wanted.equals(name.apply(each))).toList();
    if (kept.isEmpty()) {
      List<String> valid = cases.stream().map(name).filter(Objects::nonNull).distinct().toList();
      throw new BadInput(
          flag + ": the scenario has no \"" + wanted + "\"; " + Nearest.advice(wanted, valid));
    }
    return kept;
  }
}
