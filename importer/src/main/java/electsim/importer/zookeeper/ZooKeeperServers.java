package electsim.importer.zookeeper;

import static java.util.stream.Collectors.joining;

import electsim.importer.cluster.Address;
import electsim.importer.cluster.Configs;
import electsim.importer.cluster.Piece;
import electsim.importer.cluster.Server;
import electsim.importer.wrapping.Config;
import electsim.importer.wrapping.Warnings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads an ensemble from the {@code server.N}, {@code group.N} and {@code weight.N} keys. */
final class ZooKeeperServers {
  private static final Pattern NUMBERED_KEY =
      Pattern.compile("(?i)(server|group|weight)(\\..*|[-_]?\\d+)");
  private static final Pattern ADDRESS =
      Pattern.compile("(?i)(?<address>.+?:\\d+):\\d+(?::(?<role>observer|participant))?");

  /** One server line. The address is empty where a server lists itself as 0.0.0.0. */
  private record Line(Optional<Address> address, boolean voter, Config config) {}

  private ZooKeeperServers() {}

  static boolean areListedIn(Config config) {
    return !numbered(config, "server").isEmpty();
  }

  static List<Server> read(List<Config> configs, Warnings warnings) {
    Config first = configs.get(0);
    SortedMap<Integer, Line> lines = lines(first);
    for (Config other : configs) {
      merge(lines, first, other);
    }
    if (lines.isEmpty()) {
      warnings.add(
          first.source()
              + " lists no servers, so this is one standalone server, which has no"
              + " failover; --members names an ensemble");
      return List.of(Server.voter(1, "standalone", Optional.empty(), Piece.read(first.source())));
    }
    if (lines.size() == 1) {
      warnings.add(first.source() + " lists one server, which has no failover");
    }
    if (lines.values().stream().allMatch(Line::voter)
        && configs.stream()
            .anyMatch(c -> c.hint("peerType").orElse("").equalsIgnoreCase("observer"))) {
      warnings.add("peerType is observer, but no server line says so; ZooKeeper follows the lines");
    }
    Map<Integer, List<Piece>> shares = shares(first, lines);
    List<Server> servers = new ArrayList<>();
    lines.forEach(
        (id, line) ->
            servers.add(
                new Server(
                    id,
                    "server." + id,
                    line.address(),
                    line.voter(),
                    shares.getOrDefault(id, List.of()),
                    Piece.read(line.config().source()))));
    return servers;
  }

  /** Checks that another file lists the same ensemble, and learns the addresses still unknown. */
  private static void merge(SortedMap<Integer, Line> lines, Config first, Config other) {
    SortedMap<Integer, Line> others = lines(other);
    if (!roles(lines).equals(roles(others))) {
      throw Configs.disagreement("the servers", first, roles(lines), other, roles(others));
    }
    if (!shares(first, lines).equals(shares(other, others))) {
      throw Configs.disagreement("groups and weights", first, "one set", other, "another");
    }
    for (Map.Entry<Integer, Line> entry : lines.entrySet()) {
      Line known = entry.getValue();
      Line own = others.getOrDefault(entry.getKey(), known);
      if (known.address().isEmpty()) {
        entry.setValue(own);
      } else if (own.address().isPresent()
          && !known.address().get().isCalled(own.address().get().host())) {
        throw Configs.disagreement(
            "server." + entry.getKey(),
            known.config(),
            known.address().get().host(),
            other,
            own.address().get().host());
      }
    }
  }

  private static String roles(SortedMap<Integer, Line> lines) {
    return lines.entrySet().stream()
        .map(line -> line.getKey() + (line.getValue().voter() ? "" : " (observer)"))
        .collect(joining(", ", "[", "]"));
  }

  private static SortedMap<Integer, Line> lines(Config config) {
    SortedMap<Integer, Line> lines = new TreeMap<>();
    numbered(config, "server").forEach((id, key) -> lines.put(id, line(config, key)));
    return lines;
  }

  private static Line line(Config config, String key) {
    // The client address follows the semicolon, and bars part several addresses of one server.
    String peers =
        config.text(key).orElse("").replaceAll("\\s", "").replaceFirst(";[\\w.:;\\[\\]-]*+$", "");
    List<Address> addresses = new ArrayList<>();
    boolean voter = true;
    for (String part : peers.split("\\|", -1)) {
      Matcher parts = ADDRESS.matcher(part);
      Optional<Address> address =
          parts.matches() ? Address.parse(parts.group("address")) : Optional.empty();
      addresses.add(
          address.orElseThrow(
              () ->
                  config.bad(
                      key
                          + " is not of the form HOST:2888:3888[:observer][;2181], without quotes or a comment")));
      voter &= !"observer".equalsIgnoreCase(parts.group("role"));
    }
    return new Line(addresses.stream().filter(a -> !a.isWildcard()).findFirst(), voter, config);
  }

  /** Each voter's group and weight, or nothing if the quorum is a plain majority. */
  private static Map<Integer, List<Piece>> shares(Config config, SortedMap<Integer, Line> lines) {
    Map<Integer, Integer> groups = groups(config, lines);
    Map<Integer, String> weights = numbered(config, "weight");
    weights.forEach((id, key) -> requireListed(config, key, id, lines));
    Map<Integer, List<Piece>> shares = new TreeMap<>();
    if (groups.isEmpty() && weights.isEmpty()) {
      return shares;
    }
    lines.forEach(
        (id, line) -> {
          Integer group = groups.get(id);
          if (line.voter()) {
            if (group == null) {
              throw config.bad(
                  "server."
                      + id
                      + " is in no group, which ZooKeeper refuses once there are groups"
                      + " or weights");
            }
            int weight = config.integer("weight." + id).orElse(1);
            shares.put(id, List.of(Piece.value("group", group), Piece.value("weight", weight)));
          }
        });
    return shares;
  }

  private static Map<Integer, Integer> groups(Config config, SortedMap<Integer, Line> lines) {
    Map<Integer, Integer> groups = new TreeMap<>();
    numbered(config, "group")
        .forEach(
            (group, key) -> {
              String members = config.text(key).orElse("");
              for (String member : members.split(":", -1)) {
                if (!member.strip().matches("\\d{1,9}")) {
                  throw config.notA(key, members, "a list of server ids like 1:2:3");
                }
                int id = Integer.parseInt(member.strip());
                requireListed(config, key, id, lines);
                if (groups.put(id, group) != null) {
                  throw config.bad("server." + id + " is in a group more than once");
                }
              }
            });
    return groups;
  }

  private static void requireListed(Config config, String key, int id, Map<Integer, Line> lines) {
    if (!lines.containsKey(id)) {
      throw config.bad(key + " names server " + id + ", but there is no server." + id);
    }
  }

  /** The keys such as {@code server.2}, by their number. */
  private static Map<Integer, String> numbered(Config config, String prefix) {
    Map<Integer, String> keys = new TreeMap<>();
    for (String key : config.keys()) {
      Matcher parts = NUMBERED_KEY.matcher(key);
      if (parts.matches() && parts.group(1).equalsIgnoreCase(prefix)) {
        if (!key.matches(prefix + "\\.\\d{1,9}")) {
          config.text(key); // Names a placeholder, if that is the cause.
          throw config.bad(key + " is not a key of the form " + prefix + ".1");
        }
        keys.put(Integer.valueOf(key.substring(prefix.length() + 1)), key);
      }
    }
    return keys;
  }
}
