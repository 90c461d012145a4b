package electsim.importer.elastic;

import electsim.importer.cluster.Address;
import electsim.importer.cluster.Evidence;
import electsim.importer.cluster.Listing;
import electsim.importer.cluster.Piece;
import electsim.importer.cluster.Seeds;
import electsim.importer.cluster.Server;
import electsim.importer.wrapping.Config;
import electsim.importer.wrapping.GivenFile;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Works out a cluster's nodes. Its voters are the master-eligible ones. */
final class ElasticNodes {
  static final String SEEDS = "discovery.seed_hosts";
  static final String ZEN_SEEDS = "discovery.zen.ping.unicast.hosts";
  static final String FIRST_VOTERS = "cluster.initial_master_nodes";
  private static final String FIRST_MANAGERS = "cluster.initial_cluster_manager_nodes";
  private static final String PORT = "9300";
  private static final Pattern LISTING =
      Pattern.compile("^(?=.*\\bnode\\.role\\b).*\\bname\\b(?!:)");
  private static final List<Piece> VOTING_ONLY = List.of(Piece.value("node.voting_only", true));

  private ElasticNodes() {}

  static boolean isEligible(Config config) {
    if (config.keys().contains("node.roles")) {
      return hasRole(config, "master|cluster_manager");
    }
    return config.flag("node.master").orElseGet(() -> !config.flag("node.client").orElse(false));
  }

  private static boolean hasRole(Config config, String role) {
    return Arrays.stream(config.text("node.roles").orElse("").split("\\W++", 0))
        .anyMatch(each -> each.matches(role));
  }

  static List<Server> read(Evidence evidence) {
    List<Seeds.Node> nodes = evidence.configs().stream().map(ElasticNodes::node).toList();
    if (!evidence.stated().isEmpty()) {
      Stream<Server> others =
          nodes.stream().filter(node -> !node.voter()).map(node -> node.server(node.address()));
      return Server.numbered(Stream.concat(evidence.stated().stream(), others).toList());
    }
    return evidence.members(() -> seeds(evidence, nodes.size()).members(nodes, evidence));
  }

  private static Seeds.Node node(Config config) {
    String port =
        config.hint("transport.tcp.port").or(() -> config.hint("transport.port")).orElse("");
    Optional<Address> address =
        Stream.of(
                "transport.publish_host", "transport.host", "network.publish_host", "network.host")
            .flatMap(key -> config.hint(key).flatMap(Address::parse).stream())
            // Such as _site_ or _eth0_, which stand for an interface.
            .filter(own -> !own.isWildcard() && !own.host().startsWith("_"))
            .map(own -> new Address(own.host(), port.matches("\\d+") ? port : "").without(PORT))
            .findFirst();
    boolean votingOnly =
        hasRole(config, "voting_only") || config.flag("node.voting_only").orElse(false);
    return new Seeds.Node(
        config,
        config.hint("node.name"),
        address,
        isEligible(config),
        votingOnly ? VOTING_ONLY : List.of());
  }

  /** The first voters are a better guide than the seeds, unless only one or two began alone. */
  private static Seeds seeds(Evidence evidence, int described) {
    List<Config> configs = evidence.configs();
    List<Address> first = hosts(configs, FIRST_MANAGERS, FIRST_VOTERS);
    String firstKey =
        configs.stream().anyMatch(each -> each.hasAny(FIRST_MANAGERS))
            ? FIRST_MANAGERS
            : FIRST_VOTERS;
    String key = configs.stream().anyMatch(each -> each.hasAny(SEEDS)) ? SEEDS : ZEN_SEEDS;
    if (first.size() >= 3) {
      long named =
          configs.stream()
              .flatMap(each -> Arrays.stream(each.hint(key).orElse("").split(",", 0)))
              .map(String::strip)
              .distinct()
              .count();
      if (named > Math.max(first.size(), described)) {
        evidence
            .warnings()
            .add(
                "%s names more hosts than %s, whose nodes are taken to be the voters; if others are eligible too, %s"
                    .formatted(key, firstKey, evidence.howToListMembers()));
      }
      return new Seeds(firstKey, first, Seeds.Kind.NAMES, 0);
    }
    for (Config config : configs) {
      if (config.hasAny("discovery.zen.hosts_provider", "discovery.seed_providers")
          || !config.hint("discovery.type").orElse("zen").matches("zen|single-node|multi-node")) {
        throw config.bad(
            "the nodes are found by a discovery plug-in; " + evidence.howToListMembers());
      }
    }
    List<Address> seeds = hosts(configs, SEEDS, ZEN_SEEDS);
    return first.size() >= seeds.size() && !first.isEmpty()
        ? new Seeds(firstKey, first, Seeds.Kind.NAMES, 0)
        : new Seeds(key, seeds, Seeds.Kind.HOSTS, 0);
  }

  private static List<Address> hosts(List<Config> configs, String... keys) {
    return configs.stream()
        .flatMap(
            each ->
                Stream.of(keys)
                    .flatMap(
                        key ->
                            Seeds.parse(
                                each,
                                key,
                                each.text(key)
                                    .orElse("")
                                    .replaceAll("^\\[(?=[\\s\"'a-zA-Z])(.*)]$", "$1"),
                                PORT)
                                .stream()))
        .distinct()
        .toList();
  }

  /** Reads the output of {@code _cat/nodes?v}. */
  static Optional<List<Server>> ofOutput(GivenFile file) {
    return Listing.rows(file, LISTING)
        .map(rows -> Listing.numbered(rows.stream().map(row -> member(file, row)).toList()));
  }

  private static Server member(GivenFile file, UnaryOperator<String> row) {
    String roles = row.apply("node.role");
    if (!roles.matches("[a-z]+|-") || row.apply("name").isEmpty()) {
      throw Listing.damaged(file);
    }
    // Before version 5 the role only tells data nodes, and the next column the eligible ones.
    boolean voter = roles.contains("m") || row.apply("master").matches("[m*]");
    return Listing.member(file, row.apply("name"), row.apply("ip"), voter)
        .withSettings(roles.contains("v") ? VOTING_ONLY : List.of());
  }
}
