package electsim.importer;

import static java.util.stream.Collectors.joining;

import electsim.importer.cluster.SystemReader;
import electsim.importer.wrapping.Config;
import electsim.importer.wrapping.Launch;
import electsim.scenarios.input.BadInput;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Function;
import java.util.function.Predicate;

/** The systems that import reads, and which of them a file or a process is of. */
final class Systems {
  static final List<SystemReader> ALL =
      ServiceLoader.load(SystemReader.class, Systems.class.getClassLoader()).stream()
          .map(ServiceLoader.Provider::get)
          .toList();

  private Systems() {}

  static String names() {
    return ALL.stream().flatMap(each -> each.signs().names().stream()).collect(joining(", "));
  }

  static SystemReader named(String name) {
    return first(each -> each.signs().names().stream().anyMatch(name::equalsIgnoreCase))
        .orElseThrow(() -> new BadInput("--system " + name + " is none of " + names()));
  }

  static Optional<SystemReader> of(Config document) {
    return first(each -> each.recognises(document));
  }

  /** Empty for a process of another kind, such as a pod's sidecar. */
  static Optional<SystemReader> of(Launch launch) {
    return first(each -> each.signs().isCommandOf(launch))
        .or(() -> first(each -> each.signs().isImageOf(launch)))
        .or(() -> first(each -> each.signs().isInVariablesOf(launch)));
  }

  /** Adds to a refusal which system the text speaks of most, and what to give instead. */
  static BadInput refusal(String problem, String text) {
    Function<SystemReader, Long> mentions =
        each -> each.signs().mention().matcher(text).results().count();
    return ALL.stream()
        .max(Comparator.comparing(mentions))
        .filter(each -> mentions.apply(each) > 0)
        .map(each -> refusal(problem, each))
        .orElseGet(() -> new BadInput(problem));
  }

  static BadInput refusal(String problem, SystemReader system) {
    return new BadInput(
        "%s. It seems to be about %s: import reads the server's own configuration, and %s"
            .formatted(problem, system.signs().name(), system.signs().wayOn()));
  }

  private static Optional<SystemReader> first(Predicate<SystemReader> wanted) {
    return ALL.stream().filter(wanted).findFirst();
  }
}
