package electsim.importer;

import static electsim.importer.ElasticsearchImport.ZEN;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Works out an Elasticsearch cluster's nodes. No file lists them: each describes its own node, and
 * names seeds, which by convention are the master-eligible ones.
 */
final class ElasticsearchNodes {
  private static final String SEEDS = ZEN + "ping.unicast.hosts";
  private static final String DEFAULT_PORT = "9300";

  /** The node that a file describes. */
  private record Own(Config config, Optional<String> name, Optional<Address> address) {
    static Own of(Config config) {
      String port =
          config.hint("transport.tcp.port").or(() -> config.hint("transport.port")).orElse("");
      return new Own(
          config,
          config.hint("node.name").filter(name -> name.matches("[\\w .-]{1,80}")),
          Stream.of(
                  "transport.publish_host",
                  "transport.host",
                  "network.publish_host",
                  "network.host")
              .flatMap(key -> config.hint(key).flatMap(Address::parse).stream())
              // Such as _site_ or _eth0_, which stand for an interface.
              .filter(address -> !address.isWildcard() && !address.host().startsWith("_"))
              .map(
                  address ->
                      canonical(new Address(address.host(), port.matches("\\d+") ? port : "")))
              .findFirst());
    }

    boolean is(Address seed) {
      return address
              .filter(own -> seed.isCalled(own.host()) && own.port().equals(seed.port()))
              .isPresent()
          || name.filter(seed::isCalled).isPresent();
    }

    /** False where a seed could be this node under a name or number that the file does not show. */
    boolean differsFrom(Address seed) {
      return address.filter(own -> own.isNumeric() == seed.isNumeric()).isPresent();
    }

    Server server(int id, Optional<Address> known) {
      String shown = name.or(() -> known.map(Address::toString)).orElse("node " + id);
      return new Server(
          id, shown, known, isEligible(config), List.of(), Piece.read(config.source()));
    }
  }

  private ElasticsearchNodes() {}

  static boolean isEligible(Config config) {
    return config.flag("node.master").orElseGet(() -> !config.flag("node.client").orElse(false));
  }

  static List<Server> read(List<Config> configs, ImportOptions options, Warnings warnings) {
    List<Own> files = configs.stream().map(Own::of).toList();
    List<Server> servers =
        options.members().isEmpty() ? inferred(files, warnings) : stated(files, options);
    if (servers.stream().noneMatch(Server::voter)) {
      throw configs.get(0).bad("shows no master-eligible node; give a master's file, or --members");
    }
    if (servers.size() == 1) {
      warnings.add("the files show one node, which has no failover; --members names a cluster");
    }
    return servers;
  }

  private static List<Server> stated(List<Own> files, ImportOptions options) {
    List<Server> servers = new ArrayList<>(options.voters());
    for (Own own : files) {
      if (!isEligible(own.config())) {
        servers.add(own.server(servers.size() + 1, own.address()));
      }
    }
    return servers;
  }

  private static List<Server> inferred(List<Own> files, Warnings warnings) {
    List<Address> seeds = seeds(files);
    List<Own> unmatched = new ArrayList<>(files);
    List<Server> servers = new ArrayList<>();
    List<Address> unclaimed = new ArrayList<>();
    for (Address seed : seeds) {
      int id = servers.size() + 1;
      Optional<Own> own = files.stream().filter(file -> file.is(seed)).findFirst();
      if (own.isEmpty()) {
        unclaimed.add(seed);
        String origin = Piece.assumed("a seed, so master-eligible");
        servers.add(Server.voter(id, seed.toString(), Optional.of(seed), origin));
      } else if (unmatched.removeIf(file -> file.is(seed))) {
        servers.add(own.get().server(id, Optional.of(seed)));
      }
    }
    if (!unclaimed.isEmpty()) {
      warnings.add(
          "the seed hosts are taken to be the master-eligible nodes; if they are not, give --members");
    }
    int spareSeeds = unclaimed.size();
    for (Own own : unmatched) {
      boolean mayBeASeed =
          isEligible(own.config()) && !unclaimed.stream().allMatch(own::differsFrom);
      if (mayBeASeed && spareSeeds > 0) {
        spareSeeds--;
        warnings.add(
            "the node of " + own.config().source() + " is taken to be one of the seed hosts");
      } else {
        servers.add(own.server(servers.size() + 1, own.address()));
      }
    }
    return servers;
  }

  private static List<Address> seeds(List<Own> files) {
    Set<Address> seeds = new LinkedHashSet<>();
    for (Own own : files) {
      Config config = own.config();
      if (config.hasAny(ZEN + "hosts_provider")
          || !config.hint("discovery.type").orElse("zen").matches("zen|single-node")) {
        throw config.bad("the nodes are found by a discovery plug-in; name them with --members");
      }
      for (String seed : config.text(SEEDS).orElse("").split("[,\\s]++", 0)) {
        if (!seed.isEmpty()) {
          seeds.add(
              canonical(
                  Address.parse(seed)
                      .orElseThrow(
                          () -> config.bad(SEEDS + " is not a list of HOST or HOST:PORT"))));
        }
      }
    }
    return List.copyOf(seeds);
  }

  private static Address canonical(Address address) {
    return address.port().equals(DEFAULT_PORT) ? new Address(address.host(), "") : address;
  }
}
