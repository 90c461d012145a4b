package electsim.importer;

import electsim.core.api.Release;
import electsim.core.api.Setting;
import electsim.importer.Configs.Agreed;
import electsim.scenarios.input.BadInput;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads zoo.cfg, and the variables from which ZooKeeper's Docker image writes one. */
final class ZooKeeperImport {
  private static final String DOCKER_SERVERS = "ZOO_SERVERS";

  private static final String TYPE = "zookeeper";
  private static final List<String> RARE =
      List.of(
          "connectToLearnerMasterLimit",
          "leaderConnectDelayDuringRetryMs",
          "fastleader.minNotificationInterval",
          "fastleader.maxNotificationInterval",
          "observer.election.DelayMs",
          "minSessionTimeout",
          "maxSessionTimeout",
          "forceSync",
          "commitLogCount",
          "standaloneEnabled");

  private ZooKeeperImport() {}

  static boolean recognises(Config config) {
    return config.hasAny(DOCKER_SERVERS, "tickTime", "initLimit", "syncLimit");
  }

  static Config properties(GivenFile file, Warnings warnings) {
    Config config = new Config(file, file.name(), warnings);
    if (file.withoutComments().matches("(?s).*(\\{%|<%[^=]).*")) {
      throw file.bad(
          "is a template with unfilled placeholders; give the file as it is on the server");
    }
    // Listens to the parser, because the table itself keeps neither order nor repeats.
    Properties listener =
        new Properties() {
          @Override
          public synchronized @Nullable Object put(Object key, Object value) {
            String bare = value.toString().replaceFirst("(^|\\s)#.*", "").strip();
            config.put(key.toString(), bare.replaceFirst("^([\"'])(.*)\\1$", "$2"));
            return null;
          }
        };
    try {
      listener.load(new StringReader(file.text()));
    } catch (IOException | IllegalArgumentException e) {
      throw file.bad("has a \\u that is not a Unicode escape; write a path's backslashes as /");
    }
    return config;
  }

  static RealCluster read(List<Config> given, ImportOptions options, Warnings warnings) {
    boolean docker = given.stream().noneMatch(ZooKeeperImport::isStatic);
    Configs configs = new Configs(given, config -> docker ? recognises(config) : isStatic(config));
    if (docker && given.stream().noneMatch(ZooKeeperImport::recognises)) {
      throw given.get(0).bad("lists only servers; give zoo.cfg too, for tickTime and the limits");
    }
    given.forEach(config -> checkModelled(config, warnings));
    List<Server> servers =
        options.members().isEmpty()
            ? ZooKeeperServers.read(withDynamicFiles(given, warnings), warnings)
            : options.voters();

    List<Piece> settings = new ArrayList<>();
    settings.add(version(given, options));
    String whose = docker ? "the default of the official Docker image" : "ZooKeeper's default";
    settings.add(configs.integer("tickTime", docker ? 2000 : 3000).field("tickTime", whose));
    for (String key : List.of("initLimit", "syncLimit")) {
      Agreed<Integer> limit = configs.integer(key, !docker ? 0 : key.equals("initLimit") ? 5 : 2);
      if (docker || limit.source().isPresent()) {
        settings.add(limit.field(key, whose));
      } else if (servers.size() > 1) {
        throw given.get(0).bad(key + " is not set, and no ensemble starts without it");
      }
    }
    if (docker && settings.stream().anyMatch(field -> field.comment().contains(whose))) {
      warnings.add("limits that no ZOO_ variable sets are taken from the official Docker image");
    }
    settings.add(
        configs
            .integer("cnxTimeout", 5000)
            .field("cnxTimeout", "the default; -Dzookeeper.cnxTimeout may change it"));
    settings.addAll(RareSettings.read(TYPE, "", RARE, configs));
    settings.add(
        Piece.value("dataSize", "0B", Piece.assumed("an empty tree; give a snapshot's size")));
    return new RealCluster("ZooKeeper", TYPE, servers, settings);
  }

  /** An image's tag may count the releases of a distribution, and not ZooKeeper's own. */
  private static Piece version(List<Config> given, ImportOptions options) {
    Setting<?> version = RareSettings.declared(TYPE, "version");
    Optional<String> stated = options.parsedRelease().map(Release::toString);
    if (stated.isPresent()) {
      if (!version.hasRelease(stated.get())) {
        throw new BadInput(
            "--release must be of ZooKeeper " + String.join(", ", version.choices()));
      }
      return Piece.value("version", stated.get(), "given by --release");
    }
    return given.stream()
        .flatMap(config -> config.imageRelease().stream())
        .map(Release::toString)
        .filter(version::hasRelease)
        .findFirst()
        .map(tag -> Piece.value("version", tag, Piece.read("the image's tag")))
        .orElse(Piece.value("version", "3.9", Piece.assumed("before 3.6, give --release")));
  }

  /** True of a zoo.cfg, as opposed to a dynamic file or a container's variables. */
  private static boolean isStatic(Config config) {
    return config.file().format() == Format.PROPERTIES
        && !config.keys().stream()
            .allMatch(key -> key.matches("(server|group|weight)\\..*|version"));
  }

  private static void checkModelled(Config config, Warnings warnings) {
    if (config.text("electionAlg").filter(number -> !number.equals("3")).isPresent()) {
      throw config.bad("electionAlg is not 3, and only FastLeaderElection is modelled");
    }
    if (config.hasAny("oraclePath")) {
      throw config.bad("oraclePath sets up a two-server quorum oracle, which is not modelled");
    }
    if (config.hasAny(DOCKER_SERVERS) && !ZooKeeperServers.areListedIn(config)) {
      config.text(DOCKER_SERVERS); // Names a placeholder, if that is the cause.
      throw config.bad(DOCKER_SERVERS + " is not of the form server.1=HOST:2888:3888 server.2=...");
    }
    if (config.hasAny("leader.maxTimeToWaitForEpoch")) {
      warnings.add("leader.maxTimeToWaitForEpoch is set, but is not modelled");
    }
  }

  /** Adds the files that {@code dynamicConfigFile} names, unless the servers were given already. */
  private static List<Config> withDynamicFiles(List<Config> given, Warnings warnings) {
    List<Config> all = new ArrayList<>(given);
    if (given.stream()
        .anyMatch(config -> !isStatic(config) && ZooKeeperServers.areListedIn(config))) {
      all.removeIf(config -> !ZooKeeperServers.areListedIn(config));
      return all;
    }
    for (int i = 0; i < given.size(); i++) {
      Config config = given.get(i);
      Optional<String> named = config.text("dynamicConfigFile");
      if (named.isPresent()) {
        if (ZooKeeperServers.areListedIn(config)) {
          throw config.bad("has both server lines and dynamicConfigFile, which ZooKeeper refuses");
        }
        Config dynamic = properties(GivenFile.read(locate(config, named.get())), warnings);
        if (!ZooKeeperServers.areListedIn(dynamic)) {
          throw dynamic.bad("lists no servers, though it is the dynamicConfigFile");
        }
        all.set(i, dynamic);
      }
    }
    if (all.stream().anyMatch(ZooKeeperServers::areListedIn)) {
      all.removeIf(config -> !isStatic(config) && !ZooKeeperServers.areListedIn(config));
    }
    return all;
  }

  /** A copy beside zoo.cfg comes first, since both were probably fetched from the same server. */
  private static Path locate(Config config, String named) {
    String problem = "its servers are in " + named + ", which is not here; give that file too";
    try {
      Path file = config.file().path();
      return Stream.of(named.substring(named.lastIndexOf('/') + 1), named)
          .map(file::resolveSibling)
          .filter(Files::isRegularFile)
          .findFirst()
          .orElseThrow(() -> config.bad(problem));
    } catch (InvalidPathException e) {
      throw config.bad(problem);
    }
  }
}
