package electsim.cli;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.input.Json;
import electsim.scenarios.input.Nearest;
import electsim.scenarios.results.Identity;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that choose among a scenario's cases or their results, as a picocli mixin. */
final class CaseOptions {
  @Option(
      names = "--algorithm",
      paramLabel = "LABEL",
      description = "Chooses by algorithm. May be repeated.")
  List<String> labels = new ArrayList<>();

  @Option(
      names = "--variant",
      paramLabel = "NAME",
      description = "Chooses by variant. May be repeated.")
  List<String> variants = new ArrayList<>();

  @Option(
      names = "--point",
      paramLabel = "PATH=VALUE",
      description = "Chooses by a swept value, such as nodes=5. May be repeated.")
  List<String> points = new ArrayList<>();

  boolean isAnyGiven() {
    return !(labels.isEmpty() && variants.isEmpty() && points.isEmpty());
  }

  /** Those that the flags allow, in order. There is at least one. */
  <T extends Identity> List<T> choose(List<T> all) {
    List<T> cases = keep(all, "--algorithm", labels, Identity::label);
    cases = keep(cases, "--variant", variants, Identity::variant);
    List<String> swept =
        all.stream().flatMap(each -> each.point().keySet().stream()).distinct().toList();
    for (Map.Entry<String, List<String>> wanted : valuesByPath().entrySet()) {
      String path = wanted.getKey();
      if (!swept.contains(path)) {
        String advice = Nearest.advice(path, swept);
        throw new BadInput("--point: the scenario does not sweep \"" + path + "\"; " + advice);
      }
      cases = keep(cases, "--point " + path, wanted.getValue(), each -> valueAt(each, path));
    }
    return cases;
  }

  private Map<String, List<String>> valuesByPath() {
    Map<String, List<String>> values = new LinkedHashMap<>();
    for (String point : points) {
      String[] parts = point.split("=", 2);
      if (parts.length < 2) {
        throw new BadInput("--point must be PATH=VALUE, such as nodes=5, not \"" + point + "\"");
      }
      values.computeIfAbsent(parts[0], path -> new ArrayList<>()).add(parts[1]);
    }
    return values;
  }

  private static @Nullable String valueAt(Identity each, String path) {
    JsonNode value = each.point().get(path);
    return value == null ? null : Json.plain(value);
  }

  private static <T extends Identity> List<T> keep(
      List<T> cases, String flag, List<String> wanted, Function<Identity, @Nullable String> name) {
    List<String> valid = cases.stream().map(name).filter(Objects::nonNull).distinct().toList();
    for (String each : wanted) {
      if (!valid.contains(each)) {
        throw new BadInput(
            flag + ": the scenario has no \"" + each + "\"; " + Nearest.advice(each, valid));
      }
    }
    return cases.stream()
        .filter(each -> wanted.isEmpty() || wanted.contains(name.apply(each)))
        .toList();
  }
}
