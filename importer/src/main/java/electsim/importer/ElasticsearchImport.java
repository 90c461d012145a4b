package electsim.importer;

import electsim.core.api.Release;
import electsim.importer.Configs.Agreed;
import electsim.scenarios.input.BadInput;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads the Zen discovery settings of elasticsearch.yml, up to version 6. */
final class ElasticsearchImport {
  static final String ZEN = "discovery.zen.";

  private static final String TYPE = "zen";
  private static final String MINIMUM = "minimum_master_nodes";
  private static final String DEFAULT = "Elasticsearch's default";
  private static final List<String> RARE =
      List.of(
          "fd.connect_on_network_disconnect",
          "join_timeout",
          "join_retry_attempts",
          "join_retry_delay",
          "master_election.wait_for_joins_timeout",
          "master_election.filter_data",
          "master_election.ignore_non_master_pings",
          "publish_timeout",
          "commit_timeout",
          "max_pings_from_another_master",
          "send_leave_request");
  private static final Pattern KEY_OF_7 =
      Pattern.compile(
          "discovery\\.seed_(hosts|providers)|node\\.roles|xpack\\.security\\.enrollment\\.enabled"
              + "|cluster\\.(initial_master_nodes|no_master_block|publish\\.timeout"
              + "|(election|fault_detection)\\.[\\w.]+)");
  private static final Pattern KEY_OF_5 =
      Pattern.compile(
          "node\\.(ingest|attr\\.\\w+)|xpack\\.[\\w.]+|bootstrap\\.system_call_filter"
              + "|discovery\\.zen\\.(commit_timeout|hosts_provider)");

  private ElasticsearchImport() {}

  static boolean recognises(Config config) {
    return config.keys().stream().anyMatch(key -> key.matches("(discovery|cluster|node)\\..+"));
  }

  static RealCluster read(List<Config> given, ImportOptions options, Warnings warnings) {
    Configs configs = new Configs(given, config -> true);
    List<Piece> settings = new ArrayList<>();
    settings.add(version(given, options, warnings));
    configs.agreed("cluster.name", config -> config.hint("cluster.name"), "elasticsearch");
    List<Server> servers = ElasticsearchNodes.read(given, options, warnings);

    settings.add(minimum(given, servers, warnings));
    settings.add(
        configs
            .agreed(ZEN + "ping_timeout", ElasticsearchImport::pingTimeout, "3s")
            .field("ping_timeout", DEFAULT));
    settings.add(time(configs, "fd.ping_interval", "1s"));
    settings.add(time(configs, "fd.ping_timeout", "30s"));
    settings.add(configs.integer(ZEN + "fd.ping_retries", 3).field("fd.ping_retries", DEFAULT));
    settings.addAll(RareSettings.read(TYPE, ZEN, RARE, configs));
    settings.addAll(RareSettings.read(TYPE, "", List.of("transport.tcp.connect_timeout"), configs));
    return new RealCluster("Elasticsearch", TYPE, servers, settings);
  }

  private static Piece version(List<Config> given, ImportOptions options, Warnings warnings) {
    Optional<Release> stated = options.parsedRelease();
    Optional<Release> release =
        stated.or(() -> given.stream().flatMap(c -> c.imageRelease().stream()).findFirst());
    for (Config config : given) {
      Optional<String> key = firstKey(config, KEY_OF_7);
      if (key.isPresent()) {
        throw tooNew(config.source() + ": " + key.get() + " belongs to");
      }
      // The file that ships with each version names that version's keys in its comments.
      if (release.isEmpty()
          && config.keys().stream().noneMatch(own -> own.startsWith(ZEN))
          && KEY_OF_7.matcher(config.file().text()).find()) {
        throw tooNew(config.source() + ": by its comments, the file came with");
      }
    }
    if (release.isPresent()) {
      if (!release.get().isBefore(7, 0)) {
        throw tooNew("release " + release.get() + " is");
      }
      String origin = stated.isPresent() ? "given by --release" : Piece.read("the image's tag");
      return Piece.value("version", release.get().toString(), origin);
    }
    Optional<String> key = given.stream().flatMap(c -> firstKey(c, KEY_OF_5).stream()).findFirst();
    if (key.isPresent()) {
      warnings.add(
          "the version is 5 or later, and 6.8 is taken; from 7 on, the results do not apply");
      return Piece.value("version", "6.8", Piece.assumed(key.get() + " came with version 5"));
    }
    warnings.add("the files do not show the version, so 2.4 is taken; for 5 or 6, give --release");
    return Piece.value("version", "2.4", Piece.assumed("the files do not show it"));
  }

  private static Optional<String> firstKey(Config config, Pattern pattern) {
    return config.keys().stream().filter(pattern.asMatchPredicate()).findFirst();
  }

  private static BadInput tooNew(String evidence) {
    return new BadInput(
        evidence
            + " Elasticsearch version 7 or later, which elects its master by another"
            + " algorithm. Only Zen, up to version 6, is modelled");
  }

  private static Piece minimum(List<Config> given, List<Server> servers, Warnings warnings) {
    // It is the masters that enforce it, and data-only nodes often leave it out.
    List<Config> masters = given.stream().filter(ElasticsearchNodes::isEligible).toList();
    Agreed<Integer> minimum =
        new Configs(masters.isEmpty() ? given : masters, config -> true)
            .agreed(
                ZEN + MINIMUM,
                config -> config.integer(ZEN + MINIMUM).map(nodes -> Math.max(1, nodes)),
                1);
    long voters = servers.stream().filter(Server::voter).count();
    if (minimum.value() > voters) {
      throw new BadInput(
          "%s: %s is %s, but the files show only %s master-eligible; name them all with --members"
              .formatted(minimum.source().orElseThrow(), MINIMUM, minimum.value(), voters));
    }
    if (minimum.value() <= voters / 2) {
      warnings.add(
          "%s is in effect %s, no majority of %s, so a partition can leave two masters"
              .formatted(MINIMUM, minimum.value(), voters));
    }
    return minimum.field(MINIMUM, "not set, which Elasticsearch treats as 1");
  }

  private static Piece time(Configs configs, String name, String absent) {
    return configs
        .agreed(ZEN + name, config -> config.time(ZEN + name), absent)
        .field(name, DEFAULT);
  }

  private static Optional<String> pingTimeout(Config config) {
    // Before version 5 it has two more spellings, of which ping.timeout wins.
    return config.time(ZEN + "ping.timeout", ZEN + "ping_timeout", ZEN + "initial_ping_timeout");
  }
}
