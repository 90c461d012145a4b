package electsim.importer.kraft;

import electsim.importer.cluster.Configs;
import electsim.importer.cluster.ConfluentPlatform;
import electsim.importer.cluster.Evidence;
import electsim.importer.cluster.Fields;
import electsim.importer.cluster.RealCluster;
import electsim.importer.cluster.Server;
import electsim.importer.cluster.Signs;
import electsim.importer.cluster.SystemReader;
import electsim.importer.cluster.Version;
import electsim.importer.wrapping.Config;
import electsim.importer.wrapping.GivenFile;
import electsim.importer.wrapping.Image;
import electsim.importer.wrapping.Launch;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads Kafka's properties, and the variables from which its images write them. */
public final class KRaftReader implements SystemReader {
  private static final String TYPE = "kraft";
  private static final String QUORUM = "controller.quorum.";
  private static final String BITNAMI = "KAFKA_CFG_";
  private static final String PLAIN = "KAFKA_";
  private static final List<String> MAIN = List.of("fetch.timeout.ms", "election.timeout.ms");

  private static final Signs SIGNS =
      Signs.of(
              List.of("Kafka", "KRaft"),
              "kafka-server-start(\\.sh)?( .*)?",
              "KAFKA_(CFG_)?(PROCESS_ROLES|CONTROLLER_QUORUM_\\w+)",
              "controller\\.quorum",
              "the output of \"kafka-metadata-quorum.sh --bootstrap-server HOST:9092 describe --status\"")
          .withImage("(cp-(enterprise-)?)?kafka(-native)?|cp-server|confluent-local");

  private static final Pattern KEY =
      Pattern.compile("process\\.roles|controller\\.quorum\\..+|zookeeper\\.connect|broker\\.id");
  private static final Pattern UNMODELLED =
      Pattern.compile("controller\\.quorum\\..+|socket\\.connection\\.setup\\.timeout\\.max\\.ms");

  @Override
  public Signs signs() {
    return SIGNS;
  }

  @Override
  public boolean recognises(Config config) {
    return !config.keys(KEY).isEmpty();
  }

  @Override
  public Optional<String> whyNotAMember(Config config) {
    boolean inKRaft =
        config.hasAny("process.roles") || !config.keys(Pattern.compile(QUORUM + ".+")).isEmpty();
    return inKRaft
        ? Optional.empty()
        : Optional.of(
            "is a Kafka broker that relies on ZooKeeper, and not on KRaft; give that ensemble's zoo.cfg or zookeeper.properties instead");
  }

  @Override
  public List<String> usualPaths() {
    return List.of(
        "/mnt/shared/config/server.properties",
        "/bitnami/kafka/config/server.properties",
        "/opt/bitnami/kafka/config/server.properties");
  }

  @Override
  public List<String> namedPaths(Launch launch) {
    return launch.command().stream().filter(word -> word.matches("[^-].*\\.properties")).toList();
  }

  @Override
  public void addProcess(Launch launch, Config config) {
    String prefix = isBitnamis(launch) ? BITNAMI : PLAIN;
    for (String name : launch.variables().keySet()) {
      if (name.startsWith(prefix) && name.startsWith(BITNAMI) == prefix.equals(BITNAMI)) {
        String key = name.substring(prefix.length()).toLowerCase(Locale.ROOT).replace('_', '.');
        launch.variable(name).ifPresent(value -> config.override(key, value));
      } else if (SIGNS.telltale().matcher(name).matches()) {
        config.warn(
            "its image takes variables that start with " + prefix + ", so " + name + " is ignored");
      }
    }
    launch
        .variable("KAFKA_INITIAL_CONTROLLERS")
        .ifPresent(list -> config.override(KRaftVoters.INITIAL, list));
    for (String setting : launch.flagValues("override")) {
      String[] parts = setting.split("=", 2);
      config.override(parts[0], parts.length == 2 ? parts[1] : "");
    }
  }

  private static boolean isBitnamis(Launch launch) {
    return launch
        .image()
        .filter(
            image ->
                image.isFrom("bitnami") || image.isFrom("apache/") || ConfluentPlatform.made(image))
        .map(image -> image.isFrom("bitnami"))
        .orElseGet(
            () -> launch.variables().keySet().stream().anyMatch(name -> name.startsWith(BITNAMI)));
  }

  @Override
  public Optional<List<Server>> members(GivenFile output) {
    return KRaftVoters.ofOutput(output);
  }

  @Override
  public RealCluster read(Evidence evidence) {
    List<Server> servers = evidence.members(() -> KRaftVoters.read(evidence));
    List<Config> controllers =
        evidence.configs().stream().filter(KRaftVoters::isController).toList();
    if (controllers.isEmpty() && !evidence.configs().isEmpty()) {
      evidence
          .warnings()
          .add("no file is a controller's, and theirs may set other timeouts; give one");
    }
    Configs configs =
        new Configs(
            controllers.isEmpty() ? evidence.configs() : controllers,
            each -> each.hasAny("process.roles"));

    Fields fields = new Fields(TYPE, configs);
    Version version = Version.of(evidence, KRaftReader::version);
    if (!version.isKnown()) {
      evidence
          .warnings()
          .add(
              "the files do not fix the version, so the latest Kafka 4 is taken; version 3 has no pre-vote, so give --release");
    }
    fields.add(
        (version.isKnown() ? version : Version.assumed("4", "the files do not fix it"))
            .field(TYPE));
    for (String name : fields.dottedOrSnakeNames()) {
      String key = name.matches("(metadata|socket)\\..+") ? name : QUORUM + name;
      if (MAIN.contains(name)) {
        fields.always(name, "Kafka's default", key);
      } else {
        fields.ifSet(name, key);
      }
    }
    fields.keysRead().addAll(List.of(KRaftVoters.STATIC, KRaftVoters.SEEDS));
    configs.warnOfUnmodelled(UNMODELLED, fields.keysRead(), evidence.warnings());
    return new RealCluster(version.after("Kafka"), TYPE, servers, fields.pieces());
  }

  private static Version version(Image image) {
    return ConfluentPlatform.made(image)
        ? ConfluentPlatform.kafka(image)
        : Version.ofTag(image).ifOf(TYPE);
  }
}
