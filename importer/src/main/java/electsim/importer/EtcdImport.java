package electsim.importer;

import electsim.core.api.Release;
import electsim.importer.Configs.Agreed;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Reads etcd's settings, which have the same keys in YAML, in flags and in variables. */
final class EtcdImport {
  private static final String TYPE = "etcd";
  private static final String MEMBERS = "initial-cluster";
  private static final String HEARTBEAT = "heartbeat-interval";
  private static final String ELECTION = "election-timeout";
  private static final String PRE_VOTE = "pre-vote";
  private static final String DEFAULT = "etcd's default";

  private EtcdImport() {}

  static boolean recognises(Config config) {
    return config.hasAny(MEMBERS, HEARTBEAT, ELECTION, PRE_VOTE, "listen-client-urls")
        || config.hasAny("listen-peer-urls", "advertise-client-urls")
        || (config.hasAny("data-dir", "config-file", "name")
            && (config.file().format() == Format.SHELL
                || config.hint(Launch.IMAGE).orElse("").contains("etcd")));
  }

  static RealCluster read(List<Config> given, ImportOptions options, Warnings warnings) {
    Configs configs = new Configs(inEffect(given), EtcdImport::isWhole);
    List<Server> servers =
        options.members().isEmpty() ? members(configs, warnings) : options.voters();
    List<Piece> settings = new ArrayList<>();
    settings.add(configs.integer(HEARTBEAT, 100).field(HEARTBEAT, DEFAULT));
    settings.add(configs.integer(ELECTION, 1000).field(ELECTION, DEFAULT));
    settings.add(preVote(configs, options, warnings));
    settings.addAll(
        RareSettings.read(
            TYPE,
            "",
            List.of("initial-election-tick-advance", "strict-reconfig-check", "snapshot-count"),
            configs));
    return new RealCluster("etcd", TYPE, servers, settings);
  }

  private static boolean isWhole(Config config) {
    return config.hasAny(MEMBERS) || config.hint("name").isPresent();
  }

  /** A process that is given a configuration file ignores its other flags and its variables. */
  private static List<Config> inEffect(List<Config> given) {
    List<Config> rest = given.stream().filter(config -> !config.hasAny("config-file")).toList();
    if (rest.size() < given.size()
        && rest.stream().noneMatch(config -> config.file().format() == Format.ETCD_YAML)) {
      throw given.stream()
          .filter(config -> config.hasAny("config-file"))
          .findFirst()
          .orElseThrow()
          .bad("sets config-file, so etcd ignores all else here; give that YAML file instead");
    }
    return rest;
  }

  private static Piece preVote(Configs configs, ImportOptions options, Warnings warnings) {
    Optional<Release> release =
        options
            .parsedRelease()
            .or(() -> configs.all().stream().flatMap(c -> c.imageRelease().stream()).findFirst());
    boolean byDefault = release.filter(known -> known.isBefore(3, 5)).isEmpty();
    Agreed<Boolean> preVote = configs.agreed(PRE_VOTE, config -> config.flag(PRE_VOTE), byDefault);
    if (preVote.source().isEmpty() && release.isEmpty()) {
      warnings.add(
          "pre-vote is not set, and is taken to be on, as from etcd 3.5; for an older one, give"
              + " --release 3.4");
    }
    return preVote.field(
        PRE_VOTE,
        release.map(known -> "the default of etcd " + known).orElse("the default from etcd 3.5"));
  }

  private static List<Server> members(Configs configs, Warnings warnings) {
    List<Config> listers = configs.all().stream().filter(c -> c.text(MEMBERS).isPresent()).toList();
    if (listers.isEmpty()) {
      return List.of(loneMember(configs, warnings));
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
        throw Configs.disagreement(MEMBERS, longest, members, other, own);
      }
    }
    for (Config config : configs.all()) {
      if (config.hint("name").filter(name -> !members.containsKey(name)).isPresent()) {
        warnings.add(
            "the member of " + config.source() + " is not in " + MEMBERS + ", which may be stale");
      }
    }
    if (members.size() == 1) {
      warnings.add(
          MEMBERS
              + " lists one member, which has no failover; if others joined later, give the"
              + " newest member's file or --members");
    }
    List<Server> servers = new ArrayList<>();
    String origin = Piece.read(longest.source());
    members.forEach(
        (name, address) ->
            servers.add(Server.voter(servers.size() + 1, name, Optional.of(address), origin)));
    return servers;
  }

  private static Server loneMember(Configs configs, Warnings warnings) {
    Config first = configs.all().get(0);
    if (configs.anyHas("discovery", "discovery-srv", "discovery-token")) {
      throw first.bad("the members are found by discovery; name them with --members HOST,HOST,...");
    }
    if (configs.all().stream().flatMap(c -> c.hint("name").stream()).distinct().count() > 1) {
      throw first.bad(
          MEMBERS + " is set in no file; name the members with --members HOST,HOST,...");
    }
    warnings.add(
        MEMBERS
            + " is not set, so this is one member, which has no failover; --members names a cluster");
    return Server.voter(1, "default", Optional.empty(), Piece.assumed("no " + MEMBERS));
  }

  /** The members by name. A name comes again for each further address of that member. */
  private static SortedMap<String, Address> listed(Config config) {
    SortedMap<String, Address> members = new TreeMap<>();
    for (String entry : config.text(MEMBERS).orElseThrow().split("[,\\s]++", 0)) {
      String[] nameAndUrl = entry.split("=", 2);
      Optional<Address> address =
          nameAndUrl.length == 2 && nameAndUrl[0].matches("[\\w.:-]{1,253}")
              ? Address.parse(nameAndUrl[1])
              : Optional.empty();
      members.merge(
          nameAndUrl[0],
          address.orElseThrow(
              () -> config.bad(MEMBERS + " is not of the form NAME=http://HOST:2380,NAME=...")),
          (one, other) -> one.toString().compareTo(other.toString()) <= 0 ? one : other);
    }
    return members;
  }
}
