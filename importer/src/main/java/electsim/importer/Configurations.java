package electsim.importer;

import electsim.importer.cluster.Signs;
import electsim.importer.cluster.SystemReader;
import electsim.importer.wrapping.Config;
import electsim.importer.wrapping.GivenFile;
import electsim.importer.wrapping.Launch;
import electsim.importer.wrapping.Unreadable;
import electsim.importer.wrapping.Unwrapped;
import electsim.importer.wrapping.Warnings;
import electsim.importer.wrapping.Wrapping;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The settings of each server that some files describe, sorted by system. */
final class Configurations {
  private static final Pattern HELD_SETTINGS =
      Pattern.compile(".*(\\.(cfg|conf|properties|ya?ml|json|hcl)|Configuration)");

  /** How much it matters that something of a system was not read. */
  private enum Gravity {
    /** It is a member, so there is no importing the system without it. */
    FATAL,
    /** It may be a member, or only a tool in the same image. */
    DOUBTFUL,
    HARMLESS
  }

  private record Skipped(SystemReader system, String reason, Gravity gravity) {}

  /** A process that reads a file which is not where it says. */
  private record Waiting(SystemReader system, Launch launch, String path, boolean isCertain) {}

  private final Warnings warnings;
  private final Unwrapped unwrapped;
  private final Map<SystemReader, List<Config>> processes = new LinkedHashMap<>();
  private final Map<SystemReader, List<Config>> documents = new LinkedHashMap<>();
  private final List<Config> unrecognised = new ArrayList<>();
  private final List<Skipped> skipped = new ArrayList<>();
  private final List<Waiting> waiting = new ArrayList<>();

  /** The settings of the files that processes were found to read, by the files' identity. */
  private final Map<String, List<Config>> mounted = new HashMap<>();

  /** The files in which no system has found anything. */
  private final Map<Path, GivenFile> strays = new LinkedHashMap<>();

  Configurations(List<GivenFile> files, Warnings warnings) {
    this.warnings = warnings;
    this.unwrapped = new Unwrapped(files, warnings);
    files.forEach(file -> strays.put(file.path(), file));
    unwrapped.ancillary().forEach(file -> strays.remove(file.path()));
    unwrapped.launches().forEach(launch -> Systems.of(launch).ifPresent(own -> add(own, launch)));
    unwrapped.documents().forEach(this::add);
    unwrapped.held().forEach(this::addHeld);
    Systems.ALL.forEach(this::pairWaiting);
  }

  private void add(Config document) {
    if (mounted.containsKey(document.file().identity())) {
      strays.remove(document.file().path());
      return;
    }
    Optional<SystemReader> system = Systems.of(document);
    if (system.isPresent()) {
      strays.remove(document.file().path());
      documents.computeIfAbsent(system.get(), unseen -> new ArrayList<>()).add(document);
    } else {
      unrecognised.add(document);
    }
  }

  /** A ConfigMap that no server was seen to read may still hold its file. */
  private void addHeld(GivenFile file) {
    if (HELD_SETTINGS.matcher(file.part()).matches() && !mounted.containsKey(file.identity())) {
      try {
        new Unwrapped(List.of(file), warnings)
            .documents().stream().filter(each -> Systems.of(each).isPresent()).forEach(this::add);
      } catch (Unreadable e) {
        warnings.add(file.name() + " is a template or not valid, and is left out");
      }
    }
  }

  private void add(SystemReader system, Launch launch) {
    strays.remove(launch.file().path());
    Signs signs = system.signs();
    // Clients are often given the same variables as the servers beside them.
    if (launch.image().isPresent()
        && !signs.isImageOf(launch)
        && !signs.isCommandOf(launch)
        && unwrapped.launches().stream().anyMatch(signs::isImageOf)) {
      skip(
          system, launch.source(), "has a server's variables, but another image", Gravity.DOUBTFUL);
      return;
    }
    if (!signs.runsServer(launch)) {
      boolean isMember = signs.isImageOf(launch) && signs.isInVariablesOf(launch);
      skip(
          system,
          launch.source(),
          "runs a script or a tool, which import does not interpret",
          isMember ? Gravity.FATAL : Gravity.DOUBTFUL);
      return;
    }
    addWithFiles(system, launch);
  }

  private void addWithFiles(SystemReader system, Launch launch) {
    List<Config> files = new ArrayList<>();
    List<String> named = system.namedPaths(launch);
    Optional<Waiting> lack = Optional.empty();
    for (String path :
        Stream.concat(system.usualPaths().stream(), named.stream()).distinct().toList()) {
      Launch.Found found = launch.find(path);
      found.files().forEach(file -> files.addAll(settingsOf(file)));
      if (found.isMissing() || (named.contains(path) && found.files().isEmpty())) {
        boolean isCertain = found.isCertain() || (named.contains(path) && Launch.isFile(path));
        lack =
            lack.filter(Waiting::isCertain)
                .or(() -> Optional.of(new Waiting(system, launch, path, isCertain)));
      }
    }
    if (lack.isPresent() && (files.isEmpty() || lack.get().isCertain())) {
      waiting.add(lack.get());
    } else {
      addProcess(system, launch, files);
    }
  }

  private List<Config> settingsOf(GivenFile file) {
    return mounted.computeIfAbsent(file.identity(), unread -> Unwrapped.settings(file, warnings));
  }

  /** The files that were given by themselves stand in for those that processes lack. */
  private void pairWaiting(SystemReader system) {
    List<Waiting> own = waiting.stream().filter(each -> each.system().equals(system)).toList();
    List<Config> files = documents.getOrDefault(system, List.of());
    if (files.size() > 1
        && own.stream().map(each -> each.launch().source()).distinct().count() > 1) {
      throw own.get(0)
          .launch()
          .bad(
              "nothing shows which of the files it reads; put them where it looks for them, or give them without it");
    }
    for (Waiting each : own) {
      files.forEach(file -> addProcess(system, each.launch(), List.of(file)));
      if (files.isEmpty()) {
        doWithout(each);
      }
    }
    if (!own.isEmpty()) {
      documents.remove(system);
    }
  }

  private void doWithout(Waiting lack) {
    Launch launch = lack.launch();
    Signs signs = lack.system().signs();
    String path = lack.path().matches("[\\w./-]{1,200}") ? lack.path() : "a file";
    boolean hasOwnSettings =
        signs.isInVariablesOf(launch)
            || launch.command().stream().anyMatch(signs.telltale().asMatchPredicate());
    if (lack.isCertain() || !hasOwnSettings) {
      skip(
          lack.system(),
          launch.source(),
          "takes its settings from " + path + ", which is not here; give that too",
          Gravity.FATAL);
    } else {
      warnings.add(
          "settings in " + path + ", which is not here, would count too; if it has any, give it");
      addProcess(lack.system(), launch, List.of());
    }
  }

  private void addProcess(SystemReader system, Launch launch, List<Config> files) {
    Config config = new Config(launch, files, warnings);
    system.addProcess(launch, config);
    String lacking = String.join(", ", launch.missingVariables());
    if (!lacking.isEmpty() && !system.recognises(config)) {
      skip(
          system,
          launch.source(),
          "takes its variables from " + lacking + ", which is not here; give that too",
          Gravity.DOUBTFUL);
    } else if (!system.recognises(config)) {
      skip(
          system,
          launch.source(),
          "sets nothing that shows its cluster",
          launch.image().isPresent() ? Gravity.DOUBTFUL : Gravity.HARMLESS);
    } else {
      if (!lacking.isEmpty()) {
        config.warn("it also takes variables from " + lacking + ", which is not here");
      }
      launch.command().stream()
          .filter(word -> word.matches("\\$[{(]?\\w*(OPTS|ARGS|OPTIONS|FLAGS)[})]?"))
          .forEach(word -> config.warn("its flags in " + word + " are not here"));
      processes.computeIfAbsent(system, unseen -> new ArrayList<>()).add(config);
    }
  }

  private void skip(SystemReader system, String source, String reason, Gravity gravity) {
    skipped.add(new Skipped(system, source + ": " + reason, gravity));
  }

  /** The systems of which some member is described. */
  List<SystemReader> systems() {
    return Systems.ALL.stream()
        .filter(system -> all(system).anyMatch(config -> system.whyNotAMember(config).isEmpty()))
        .toList();
  }

  private Stream<Config> all(SystemReader system) {
    return Stream.of(documents, processes)
        .flatMap(each -> each.getOrDefault(system, List.of()).stream());
  }

  /** The settings of a system's members. Refuses if something that matters was not read. */
  List<Config> of(SystemReader system) {
    List<Config> configs =
        new ArrayList<>(all(system).filter(each -> system.whyNotAMember(each).isEmpty()).toList());
    for (Config fragment : unrecognised) {
      if (!configs.isEmpty()
          && system.takesFragment(fragment)
          && strays.remove(fragment.file().path()) != null) {
        configs.add(fragment);
      }
    }
    refuseStrays();
    for (Skipped each : skipped) {
      if (each.system().equals(system) && each.gravity() == Gravity.FATAL) {
        throw Systems.refusal(each.reason(), system);
      } else if (each.gravity() != Gravity.HARMLESS) {
        warnings.add(each.reason() + ". It is left out");
      }
    }
    return configs;
  }

  /** Refuses with the best reason why no member is described, if there is one. */
  void explainAbsence() {
    refuseStrays();
    Optional<Skipped> gravest = skipped.stream().min(Comparator.comparing(Skipped::gravity));
    if (gravest.isPresent()) {
      throw Systems.refusal(gravest.get().reason(), gravest.get().system());
    }
    for (SystemReader system : Systems.ALL) {
      for (Config config : all(system).toList()) {
        Optional<String> reason = system.whyNotAMember(config);
        if (reason.isPresent()) {
          throw config.bad(reason.get());
        }
      }
    }
  }

  private void refuseStrays() {
    if (!strays.isEmpty()) {
      GivenFile file = strays.values().iterator().next();
      throw Systems.refusal(file.name() + ": " + whatItSeems(file), file.text());
    }
  }

  private String whatItSeems(GivenFile file) {
    if (file.withoutComments().isBlank()) {
      return "holds no settings";
    }
    String seems = unwrapped.describe(file);
    if (seems.equals(Wrapping.SCRIPT.words())) {
      return "is a script, which import does not interpret";
    }
    return "seems to be %s, but is none of the files that import reads: those of %s, a round-trip table, the output of ping or mtr, and etcd's metrics"
        .formatted(seems, Systems.names());
  }
}
