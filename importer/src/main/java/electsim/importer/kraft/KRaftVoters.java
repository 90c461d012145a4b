package electsim.importer.kraft;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.importer.cluster.Address;
import electsim.importer.cluster.Configs;
import electsim.importer.cluster.Evidence;
import electsim.importer.cluster.Listing;
import electsim.importer.cluster.Piece;
import electsim.importer.cluster.Seeds;
import electsim.importer.cluster.Server;
import electsim.importer.wrapping.Config;
import electsim.importer.wrapping.GivenFile;
import electsim.importer.wrapping.Trees;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Works out a quorum's voters, and the brokers whose files are given. */
final class KRaftVoters {
  static final String STATIC = "controller.quorum.voters";
  static final String SEEDS = "controller.quorum.bootstrap.servers";

  /** The first voters of a dynamic quorum, which Bitnami's image takes as a variable. */
  static final String INITIAL = "initial.controllers";

  private static final Pattern VOTER = Pattern.compile("(\\d{1,9})@(.+:\\d+)(?::[\\w-]{22})?");
  private static final Pattern STATUS =
      Pattern.compile("(?m)^\\h*+Current(Voters|Observers):\\h*+(\\[.*)");
  private static final Pattern REPLICATION = Pattern.compile("^\\h*+NodeId\\h.*\\hStatus");
  private static final int MAX_ID = 9999;

  private KRaftVoters() {}

  static boolean isController(Config config) {
    return config.text("process.roles").orElse("").contains("controller");
  }

  static List<Server> read(Evidence evidence) {
    Configs configs = new Configs(evidence.configs(), config -> false);
    String key = configs.anyHas(STATIC) ? STATIC : INITIAL;
    List<Config> listers =
        configs.all().stream().filter(each -> each.text(key).isPresent()).toList();
    if (listers.isEmpty()) {
      return ofDynamicQuorum(evidence);
    }
    configs.agreed(key, each -> each.text(key).map(any -> listed(each, key).keySet()), Set.of());
    Config first = listers.get(0);
    SortedMap<Integer, Server> servers = new TreeMap<>();
    listed(first, key)
        .forEach(
            (id, address) ->
                servers.put(id, server(id, Optional.of(address), true, first.source())));
    if (servers.size() == 1) {
      evidence.warnings().add(key + " lists one voter, which has no failover");
    }
    for (Config config : configs.all()) {
      id(config)
          .filter(id -> !servers.containsKey(id))
          .ifPresent(
              id -> {
                if (isController(config) && key.equals(STATIC)) {
                  throw config.bad(
                      "is a controller whose node.id is not in " + key + ", which Kafka refuses");
                }
                servers.put(
                    id,
                    server(
                        id,
                        config.hosts().stream().findFirst().flatMap(Address::parse),
                        false,
                        config.source()));
              });
    }
    return fitted(servers.values());
  }

  private static Optional<Integer> id(Config config) {
    return config
        .hint("node.id")
        .or(() -> config.hint("broker.id"))
        .filter(id -> id.matches("\\d{1,9}"))
        .map(Integer::valueOf);
  }

  private static SortedMap<Integer, Address> listed(Config config, String key) {
    SortedMap<Integer, Address> voters = new TreeMap<>();
    for (String entry : config.text(key).orElseThrow().split(",", -1)) {
      Matcher voter = VOTER.matcher(entry.strip());
      Optional<Address> address =
          voter.matches() ? Address.parse(voter.group(2)) : Optional.empty();
      if (address.isEmpty() && !entry.isBlank()) {
        throw config.bad(
            key + " is not of the form 1@HOST:9093,2@..., without quotes or a comment");
      }
      address.ifPresent(known -> voters.put(Integer.valueOf(voter.group(1)), known));
    }
    if (voters.isEmpty()) {
      throw config.bad(key + " lists no voter");
    }
    return voters;
  }

  /** Its voters are in its log, and the files name only the controllers to ask. */
  private static List<Server> ofDynamicQuorum(Evidence evidence) {
    List<Address> seeds = new ArrayList<>();
    List<Seeds.Node> nodes = new ArrayList<>();
    for (Config config : evidence.configs()) {
      seeds.addAll(Seeds.parse(config, SEEDS, config.text(SEEDS).orElse(""), ""));
      nodes.add(
          new Seeds.Node(
              config,
              id(config).map(id -> "node " + id),
              listener(config),
              isController(config),
              List.of()));
    }
    evidence
        .warnings()
        .add(
            "the quorum is dynamic, so its voters are in its log and in no file; to be sure of them, "
                + evidence.howToListMembers());
    return new Seeds(SEEDS, seeds, Seeds.Kind.HOSTS, 0).members(nodes, evidence);
  }

  private static Optional<Address> listener(Config config) {
    String name = config.hint("controller.listener.names").orElse("CONTROLLER").split(",", -1)[0];
    return Stream.of("advertised.listeners", "listeners")
        .flatMap(key -> Arrays.stream(config.hint(key).orElse("").split(",", -1)))
        .filter(listener -> listener.strip().startsWith(name + "://"))
        .flatMap(listener -> Address.parse(listener).stream())
        .findFirst();
  }

  /** Reads what {@code kafka-metadata-quorum.sh describe} prints with either of its options. */
  static Optional<List<Server>> ofOutput(GivenFile file) {
    SortedMap<Integer, Server> servers = new TreeMap<>();
    for (MatchResult line : STATUS.matcher(file.text()).results().toList()) {
      for (JsonNode node :
          Trees.json(file.holding("", "{\"nodes\":" + line.group(2) + "}")).get(0).path("nodes")) {
        int id = (node.isObject() ? node.path("id") : node).asInt();
        servers.putIfAbsent(
            id,
            server(
                id,
                Address.parse(node.at("/endpoints/0").asText()),
                line.group(1).equals("Voters"),
                file.name()));
      }
    }
    // Times for people, such as "5 ms ago", would shift the last column.
    GivenFile plain = file.holding("", file.text().replace(" ms ago", ""));
    for (UnaryOperator<String> row : Listing.rows(plain, REPLICATION).orElse(List.of())) {
      if (!row.apply("NodeId").matches("\\d{1,9}")
          || !row.apply("Status").matches("Leader|Follower|Observer")) {
        throw Listing.damaged(file);
      }
      int id = Integer.parseInt(row.apply("NodeId"));
      servers.putIfAbsent(
          id, server(id, Optional.empty(), !row.apply("Status").equals("Observer"), file.name()));
    }
    return servers.isEmpty() ? Optional.empty() : Optional.of(fitted(servers.values()));
  }

  private static Server server(int id, Optional<Address> address, boolean voter, String source) {
    return new Server(id, "node " + id, address, voter, List.of(), Piece.read(source));
  }

  /** Ids play no part in KRaft's elections, so those too large for a scenario may be replaced. */
  private static List<Server> fitted(Collection<Server> servers) {
    List<Server> all = List.copyOf(servers);
    return all.stream().allMatch(server -> server.id() <= MAX_ID) ? all : Server.numbered(all);
  }
}
