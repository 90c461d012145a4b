package electsim.importer.etcd;

import electsim.importer.cluster.Address;
import electsim.importer.cluster.Configs;
import electsim.importer.cluster.Evidence;
import electsim.importer.cluster.Piece;
import electsim.importer.cluster.Server;
import electsim.importer.wrapping.Config;
import electsim.importer.wrapping.Warnings;
import electsim.scenarios.input.BadInput;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Reads the members from {@code initial-cluster}, which shows them as they once were. */
final class InitialCluster {
  static final String KEY = "initial-cluster";

  /** A host that only Kubernetes knows. The member is there all the same. */
  private static final Pattern OPEN_HOST = Pattern.compile("://[\\w.$()-]{1,253}+(?=:\\d)");

  private InitialCluster() {}

  static List<Server> members(Configs configs, Evidence evidence) {
    Warnings warnings = evidence.warnings();
    List<Config> listers =
        configs.all().stream().filter(config -> text(config).isPresent()).toList();
    if (listers.isEmpty()) {
      return List.of(loneMember(configs, evidence));
    }
    Config longest =
        listers.stream()
            .max(Comparator.comparingInt(config -> listed(config).size()))
            .orElseThrow();
    SortedMap<String, Address> members = listed(longest);
    // A member that joins later lists those before it, while their own files stay as they were.
    boolean joinedLater = longest.hint("initial-cluster-state").orElse("").equals("existing");
    for (Config other : listers) {
      Map<String, Address> own = listed(other);
      if (!own.equals(members)
          && !(joinedLater && members.entrySet().containsAll(own.entrySet()))) {
        throw new BadInput(
            "members disagree on %s: %s in %s, but %s in %s. If one was replaced, %s"
                .formatted(
                    KEY,
                    members,
                    longest.source(),
                    own,
                    other.source(),
                    evidence.howToListMembers()));
      }
    }
    for (Config config : configs.all()) {
      if (config.hint("name").filter(name -> !members.containsKey(name)).isPresent()) {
        warnings.add(
            "the member of " + config.source() + " is not in " + KEY + ", which may be stale");
      }
    }
    if (members.size() == 1) {
      warnings.add(
          KEY
              + " lists one member, which has no failover; if others joined later, "
              + evidence.howToListMembers());
    } else if (joinedLater) {
      warnings.add(
          "%s may list only the %s members that had joined by then, and marks no learner; to be sure, %s"
              .formatted(longest.source(), members.size(), evidence.howToListMembers()));
    }
    String origin = Piece.read(longest.source());
    return Server.numbered(
        members.entrySet().stream()
            .map(each -> Server.voter(0, each.getKey(), Optional.of(each.getValue()), origin))
            .toList());
  }

  private static Server loneMember(Configs configs, Evidence evidence) {
    Config first = configs.all().get(0);
    if (configs.anyHas("discovery", "discovery-srv", "discovery-token")) {
      throw first.bad("the members are found by discovery; " + evidence.howToListMembers());
    }
    if (evidence.configs().stream().anyMatch(Kubeadm::wrote)) {
      throw first.bad(
          "is kubeadm's configuration, which lists no members; beside it, "
              + evidence.howToListMembers());
    }
    if (configs.all().stream().flatMap(c -> c.hint("name").stream()).distinct().count() > 1) {
      throw first.bad(KEY + " is set in no file; " + evidence.howToListMembers());
    }
    evidence
        .warnings()
        .add(
            KEY
                + " is not set, so this is one member, which has no failover; if there are more, "
                + evidence.howToListMembers());
    return Server.voter(1, "default", Optional.empty(), Piece.assumed("no " + KEY));
  }

  private static Optional<String> text(Config config) {
    config.all(KEY).stream()
        .reduce((earlier, later) -> later)
        .ifPresent(
            list ->
                config.override(
                    KEY,
                    OPEN_HOST
                        .matcher(list)
                        .replaceAll(host -> host.group().replaceAll("\\$\\(\\w+\\)", "_"))));
    return config.text(KEY);
  }

  /** The members by name. A name comes again for each further address of that member. */
  private static SortedMap<String, Address> listed(Config config) {
    SortedMap<String, Address> members = new TreeMap<>();
    for (String entry : text(config).orElseThrow().split("[,\\s]++", 0)) {
      String[] nameAndUrl = entry.split("=", 2);
      Optional<Address> address =
          nameAndUrl.length == 2 && nameAndUrl[0].matches("[\\w.:-]{1,253}")
              ? Address.parse(nameAndUrl[1])
              : Optional.empty();
      members.merge(
          nameAndUrl[0],
          address.orElseThrow(
              () -> config.bad(KEY + " is not of the form NAME=http://HOST:2380,NAME=...")),
          (one, other) -> one.toString().compareTo(other.toString()) <= 0 ? one : other);
    }
    if (members.isEmpty()) {
      throw config.bad(KEY + " lists no member");
    }
    return members;
  }
}
