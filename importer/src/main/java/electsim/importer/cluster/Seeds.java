package electsim.importer.cluster;

import electsim.importer.wrapping.Config;
import electsim.importer.wrapping.Warnings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Works out the members of a system in which no file lists them: each describes its own node, and
 * names seeds, the hosts to try first, which by convention are the voters.
 *
 * @param key the setting that names the seeds
 * @param expected how many voters the files say that there are; 0 if they do not
 */
public record Seeds(String key, List<Address> seeds, Kind kind, int expected) {

  /** What a system's lists of seeds usually hold. */
  public enum Kind {
    /** The names of all voters. */
    NAMES,
    /** The hosts of all voters. */
    HOSTS,
    /** The hosts of all voters, or of all but the one whose file it is. */
    PEERS
  }

  /** The node that a file or a process describes. */
  public record Node(
      Config config,
      Optional<String> name,
      Optional<Address> address,
      boolean voter,
      List<Piece> settings) {

    public Node {
      name = name.or(() -> config.hosts().stream().findFirst()).filter(Server::isName);
      address = address.filter(own -> !own.isWildcard());
    }

    boolean is(Address seed) {
      return address
              .filter(own -> seed.isCalled(own.host()) && own.port().equals(seed.port()))
              .isPresent()
          || Stream.concat(name.stream(), config.hosts().stream()).anyMatch(seed::isCalled);
    }

    public Server server(Optional<Address> known) {
      String shown = name.or(() -> known.map(Address::toString)).orElse("a node");
      return new Server(0, shown, known, voter, settings, Piece.read(config.source()));
    }
  }

  /** Reads a list of hosts. Those on the system's usual port are kept without it. */
  public static List<Address> parse(Config config, String key, String list, String usualPort) {
    return Arrays.stream(list.split("[,\\s\"']++", 0))
        .filter(seed -> !seed.isEmpty())
        .map(
            seed ->
                Address.parse(seed)
                    .orElseThrow(() -> config.bad(key + " is not a list of HOST or HOST:PORT")))
        .map(seed -> seed.without(usualPort))
        .toList();
  }

  public List<Server> members(List<Node> described, Evidence evidence) {
    Set<String> names = new HashSet<>();
    List<Node> nodes =
        described.stream().filter(node -> node.name.map(names::add).orElse(true)).toList();
    List<Node> unmatched = new ArrayList<>(nodes);
    List<Server> servers = new ArrayList<>();
    List<Server> unclaimed = new ArrayList<>();
    for (Address seed : new LinkedHashSet<>(seeds)) {
      Optional<Node> own = nodes.stream().filter(node -> node.is(seed)).findFirst();
      if (own.isEmpty()) {
        Server voter =
            Server.voter(
                0, seed.toString(), Optional.of(seed), Piece.assumed("in " + key + ", so a voter"));
        unclaimed.add(voter);
        servers.add(voter);
      } else if (unmatched.remove(own.get())) {
        servers.add(own.get().server(Optional.of(seed)));
      }
    }
    addUnmatched(unmatched, unclaimed, servers, evidence.warnings());
    if (expected > 0) {
      fitToExpected(unclaimed, servers, evidence);
    } else if (kind != Kind.NAMES && !unclaimed.isEmpty()) {
      evidence
          .warnings()
          .add(
              "the hosts of %s are taken to be the voters; if they are not, %s"
                  .formatted(key, evidence.howToListMembers()));
    }
    if (Server.voters(servers) == 0) {
      throw evidence
          .configs()
          .get(0)
          .bad("shows no voter; give a voter's file, or " + evidence.howToListMembers());
    }
    if (servers.size() == 1) {
      evidence
          .warnings()
          .add(
              "the files show one node, which has no failover; if there are more, "
                  + evidence.howToListMembers());
    }
    return Server.numbered(servers);
  }

  /** A node that no seed names is a further member, unless it may be a seed by another name. */
  private void addUnmatched(
      List<Node> unmatched, List<Server> unclaimed, List<Server> servers, Warnings warnings) {
    long doubtful = unmatched.stream().filter(node -> mayBeOneOf(unclaimed, node)).count();
    if (doubtful > unclaimed.size()) {
      // Fewer names than nodes: those of a service or a load balancer.
      servers.removeAll(unclaimed);
      unclaimed.clear();
    }
    long listed = Server.voters(servers);
    // Hardly anybody runs an even number of voters on purpose.
    long room = expected == 0 && kind == Kind.PEERS ? 1 - listed % 2 : expected - listed;
    for (Node node : unmatched) {
      if (mayBeOneOf(unclaimed, node) && room-- <= 0) {
        if (expected == 0) {
          warnings.add(
              "the node of " + node.config.source() + " is taken to be one of the seed hosts");
        }
      } else {
        servers.add(node.server(node.address));
      }
    }
  }

  private boolean mayBeOneOf(List<Server> unclaimed, Node node) {
    return node.voter
        && unclaimed.stream()
            .flatMap(each -> each.address().stream())
            .anyMatch(seed -> mayBe(node, seed));
  }

  /** False if the two are spelled alike, as es1 and es2 are, and yet differ. */
  private boolean mayBe(Node node, Address seed) {
    if (kind == Kind.NAMES && !seed.isNumeric()) {
      return node.name.isEmpty();
    }
    return node.address.filter(own -> own.isNumeric() == seed.isNumeric()).isEmpty()
        && node.name.map(Seeds::stem).filter(stem(seed.host())::equals).isEmpty();
  }

  private static String stem(String name) {
    return name.toLowerCase(Locale.ROOT).replaceFirst("\\..*", "").replaceAll("\\d+", "0");
  }

  private void fitToExpected(List<Server> unclaimed, List<Server> servers, Evidence evidence) {
    if (Server.voters(servers) > expected && !unclaimed.isEmpty()) {
      evidence
          .warnings()
          .add(
              "%s names more hosts than the %s voters that are expected, and some are left out; if they vote too, %s"
                  .formatted(key, expected, evidence.howToListMembers()));
    }
    while (Server.voters(servers) > expected && !unclaimed.isEmpty()) {
      servers.remove(unclaimed.remove(unclaimed.size() - 1));
    }
    for (long voters = Server.voters(servers); voters < expected; voters++) {
      servers.add(
          Server.voter(
              0,
              "server " + (servers.size() + 1),
              Optional.empty(),
              Piece.assumed("one of " + expected + " expected")));
    }
  }
}
