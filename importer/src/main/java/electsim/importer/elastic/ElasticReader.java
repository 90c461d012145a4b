package electsim.importer.elastic;

import electsim.core.api.Release;
import electsim.importer.cluster.Configs;
import electsim.importer.cluster.Configs.Agreed;
import electsim.importer.cluster.Evidence;
import electsim.importer.cluster.Fields;
import electsim.importer.cluster.Piece;
import electsim.importer.cluster.RealCluster;
import electsim.importer.cluster.Server;
import electsim.importer.cluster.Signs;
import electsim.importer.cluster.SystemReader;
import electsim.importer.wrapping.Config;
import electsim.importer.wrapping.GivenFile;
import electsim.importer.wrapping.Launch;
import electsim.importer.wrapping.Warnings;
import electsim.importer.wrapping.Wrapping;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads elasticsearch.yml and opensearch.yml, and the variables and flags that add to them. */
public final class ElasticReader implements SystemReader {
  private static final String ZEN = "discovery.zen.";
  private static final String MINIMUM = "minimum_master_nodes";
  private static final String DEFAULT = "the default";

  private static final Signs SIGNS =
      Signs.of(
          List.of("Elasticsearch", "OpenSearch"),
          "(elasticsearch|opensearch|eswrapper|systemd-entrypoint|opensearch-docker-entrypoint\\.sh)( (-.*|opensearch|eswrapper))?",
          "(-E)?(discovery\\.(seed|zen|type)|cluster\\.initial_|node\\.(name|roles|master)).*"
              + "|(ELASTICSEARCH|OPENSEARCH)_CLUSTER_HOSTS|ES_SETTING_\\w+",
          "discovery\\.(zen|seed)",
          "the output of \"curl 'HOST:9200/_cat/nodes?v&h=ip,node.role,master,name'\"");

  private static final Pattern KEY =
      Pattern.compile(
          "cluster\\.(name|initial_\\w+|(election|fault_detection)\\..+)|node\\.(name|master|data|roles)"
              + "|discovery\\.(type|seed_\\w+|zen\\..+)|path\\.(data|logs)|network\\.host|http\\.port"
              + "|(xpack|plugins)\\.security\\..+|bootstrap\\.(memory_lock|mlockall)");

  /** Kibana and Logstash share some of those keys. */
  private static final Pattern FOREIGN_KEY =
      Pattern.compile(
          "(pipeline|server|elasticsearch|opensearch)\\.(workers|id|host|hosts|url|port|name)");

  private static final Pattern FLAG =
      Pattern.compile("(?s)(?:-E|-Des\\.|--)?([a-z_]++\\.[\\w.]++)=(.*)");
  private static final Map<String, String> BITNAMIS =
      Map.of(
          "CLUSTER_NAME", "cluster.name",
          "NODE_NAME", "node.name",
          "MINIMUM_MASTER_NODES", ZEN + MINIMUM);

  private static final Pattern UNMODELLED =
      Pattern.compile(
          "cluster\\.(election|fault_detection|publish|follower_lag|max_voting_config_exclusions)(\\..+)?"
              + "|transport\\.ping_schedule|(transport|network)\\.tcp\\.keep_(idle|interval|count)");
  private static final Pattern UNMODELLED_IN_ZEN =
      Pattern.compile(
          "discovery\\.zen\\.(fd\\.|master_election\\.|rejoin_).+|discovery\\.zen\\.ping\\.multicast\\.enabled=true|transport\\.ping_schedule");

  @Override
  public Signs signs() {
    return SIGNS;
  }

  @Override
  public boolean recognises(Config config) {
    if (config.launch().isEmpty() && config.keys().isEmpty()) {
      // Both ship a file in which every setting is commented out.
      return config.isIn(Wrapping.YAML) && SIGNS.mention().matcher(config.file().text()).find();
    }
    return !config.isIn(Wrapping.PROPERTIES, Wrapping.HCL)
        && !config.keys(KEY).isEmpty()
        && config.keys(FOREIGN_KEY).isEmpty();
  }

  @Override
  public List<String> usualPaths() {
    return Stream.of("elasticsearch", "opensearch")
        .flatMap(
            name ->
                Stream.of(
                        "/usr/share/%1$s/config/%1$s.yml",
                        "/opt/bitnami/%1$s/config/%1$s.yml", "/opt/bitnami/%1$s/config/my_%1$s.yml")
                    .map(path -> path.replace("%1$s", name)))
        .toList();
  }

  @Override
  public void addProcess(Launch launch, Config config) {
    if (launch.image().filter(image -> image.isFrom("bitnami")).isPresent()) {
      addBitnamis(launch, config);
    }
    launch
        .variables()
        .forEach(
            (name, value) -> {
              if (name.startsWith("ES_SETTING_")) {
                String key = name.substring("ES_SETTING_".length()).toLowerCase(Locale.ROOT);
                config.override(key.replace('_', '.').replace("..", "_"), value);
              } else if (name.contains(".") && (!value.isEmpty() || name.equals("node.roles"))) {
                config.override(name, value);
              }
            });
    launch.command().stream()
        .map(FLAG::matcher)
        .filter(Matcher::matches)
        .forEach(flag -> config.override(flag.group(1), flag.group(2)));
    config.expand(launch.variables());
  }

  private static void addBitnamis(Launch launch, Config config) {
    Function<String, Optional<String>> variable =
        name ->
            launch
                .variable("ELASTICSEARCH_" + name)
                .or(() -> launch.variable("OPENSEARCH_" + name))
                .map(value -> value.replace(';', ','));
    BITNAMIS.forEach(
        (name, key) -> variable.apply(name).ifPresent(value -> config.override(key, value)));
    boolean isZen =
        launch
            .image()
            .flatMap(image -> Release.parse(image.tag()))
            .filter(own -> own.major() == 5 || own.major() == 6)
            .isPresent();
    Optional<String> hosts = variable.apply("CLUSTER_HOSTS");
    hosts.ifPresent(
        list -> config.override(isZen ? ElasticNodes.ZEN_SEEDS : ElasticNodes.SEEDS, list));
    int count = hosts.map(list -> list.split("[,\\s]++", 0).length).orElse(0);
    if (isZen && count > 2) {
      config.assume(ZEN + MINIMUM, String.valueOf(count / 2 + 1), "what Bitnami's image works out");
    } else if (!isZen) {
      variable
          .apply("CLUSTER_MASTER_HOSTS")
          .ifPresent(list -> config.override(ElasticNodes.FIRST_VOTERS, list));
    }
    if (variable.apply("IS_DEDICATED_NODE").orElse("").matches("(?i)yes|true|1")) {
      String roles = variable.apply("NODE_ROLES").or(() -> variable.apply("NODE_TYPE")).orElse("");
      config.override(
          isZen ? "node.master" : "node.roles",
          isZen ? String.valueOf(roles.contains("master")) : roles);
    }
  }

  @Override
  public Optional<List<Server>> members(GivenFile output) {
    return ElasticNodes.ofOutput(output);
  }

  @Override
  public RealCluster read(Evidence evidence) {
    Generation generation = Generation.of(evidence);
    String type = generation.type();
    new Configs(evidence.configs(), config -> true).requireOneCluster("cluster.name");
    List<Server> servers = ElasticNodes.read(evidence);

    // It is the masters that elect, and data-only nodes often leave these settings out.
    List<Config> masters = evidence.configs().stream().filter(ElasticNodes::isEligible).toList();
    Configs configs = new Configs(masters.isEmpty() ? evidence.configs() : masters, config -> true);
    Fields fields = new Fields(type, configs);
    if (!type.equals(Generation.OPENSEARCH)) {
      fields.add(generation.version().field(type));
    }
    if (type.equals(Generation.ZEN)) {
      addZen(fields, configs, Server.voters(servers), evidence);
    } else {
      addCoordination(fields, configs, evidence.warnings());
    }
    return new RealCluster(generation.title(), type, servers, fields.pieces());
  }

  private static void addCoordination(Fields fields, Configs configs, Warnings warnings) {
    for (String name : fields.dottedOrSnakeNames()) {
      String key = name.matches("(discovery|transport|monitor)\\..+") ? name : "cluster." + name;
      switch (name) {
        case "node.voting_only" -> {}
        case "transport.connect_timeout" ->
            fields.ifSet(name, key, "transport.tcp.connect_timeout");
        case "no_cluster_manager_block" -> fields.ifSet(name, key, "cluster.no_master_block");
        default -> {
          if (name.startsWith("fault_detection.leader_check.")) {
            fields.always(name, DEFAULT, key);
          } else {
            fields.ifSet(name, key);
          }
        }
      }
    }
    configs.warnOfUnmodelled(UNMODELLED, fields.keysRead(), warnings);
    configs.all().stream()
        .flatMap(
            config ->
                config
                    .keys(Pattern.compile("discovery\\.zen\\.(?!ping\\.unicast)[\\w.]{1,60}"))
                    .stream())
        .forEach(key -> warnings.add(key + " has no effect on this version's elections"));
  }

  private static void addZen(Fields fields, Configs configs, long voters, Evidence evidence) {
    fields.add(minimum(configs, voters, evidence));
    // Before version 5 it has two more spellings, of which ping.timeout wins.
    fields.always(
        "ping_timeout",
        DEFAULT,
        ZEN + "ping.timeout",
        ZEN + "ping_timeout",
        ZEN + "initial_ping_timeout");
    for (String name : fields.dottedOrSnakeNames()) {
      if (name.startsWith("fd.ping_")) {
        fields.always(name, DEFAULT, ZEN + name);
      } else if (name.startsWith("transport.")) {
        fields.ifSet(name, name, "transport.connect_timeout");
      } else if (!name.matches("ping.*|" + MINIMUM)) {
        fields.ifSet(name, ZEN + name);
      }
    }
    configs.warnOfUnmodelled(UNMODELLED_IN_ZEN, fields.keysRead(), evidence.warnings());
  }

  private static Piece minimum(Configs configs, long voters, Evidence evidence) {
    Agreed<Integer> minimum =
        configs.agreed(
            ZEN + MINIMUM,
            config -> config.integer(ZEN + MINIMUM).map(nodes -> Math.max(1, nodes)),
            1);
    if (minimum.value() > voters) {
      throw configs
          .all()
          .get(0)
          .bad(
              "%s is %s, but the files show only %s master-eligible; %s"
                  .formatted(MINIMUM, minimum.value(), voters, evidence.howToListMembers()));
    }
    if (minimum.value() <= voters / 2) {
      evidence
          .warnings()
          .add(
              "%s is in effect %s, no majority of %s, so a partition can leave two masters"
                  .formatted(MINIMUM, minimum.value(), voters));
    }
    return minimum.field(MINIMUM, "not set, which Elasticsearch treats as 1");
  }
}
