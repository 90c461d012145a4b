package electsim.importer.hashicorp;

import electsim.importer.cluster.Address;
import electsim.importer.cluster.Configs;
import electsim.importer.cluster.Configs.Agreed;
import electsim.importer.cluster.Evidence;
import electsim.importer.cluster.Fields;
import electsim.importer.cluster.Listing;
import electsim.importer.cluster.Piece;
import electsim.importer.cluster.RealCluster;
import electsim.importer.cluster.Seeds;
import electsim.importer.cluster.Server;
import electsim.importer.cluster.Signs;
import electsim.importer.cluster.SystemReader;
import electsim.importer.cluster.Version;
import electsim.importer.wrapping.Config;
import electsim.importer.wrapping.GivenFile;
import electsim.importer.wrapping.Image;
import electsim.importer.wrapping.Launch;
import electsim.importer.wrapping.Warnings;
import electsim.importer.wrapping.Wrapping;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** What Consul, Nomad and Vault have in common: folders of HCL or JSON that a server adds up. */
abstract class HashiCorpReader implements SystemReader {
  private static final String TYPE = "consul";
  private static final int MAX_EXPECTED = 100;
  private static final Pattern LISTING =
      Pattern.compile("^\\h*+Node\\h++(ID\\h++)?Address\\h++State\\h++Voter");

  /**
   * A product's keys.
   *
   * @param cluster the one that names the cluster
   * @param name those that name a server, and {@code address} those that give its address
   * @param join those that list the servers to join, which listen on {@code port} unless they say
   * @param expect that of the number of servers; empty if there is none
   */
  record Keys(
      String cluster,
      List<String> name,
      List<String> address,
      List<String> join,
      String port,
      String expect,
      List<String> nonVoter) {}

  /** A setting of the algorithm, its key, and its default if that is not Consul's. */
  record Tunable(String name, String key, Object byDefault) {}

  private final Signs signs;
  private final Pattern ownKey;

  /** {@code ownKey} matches the keys that the other two products do not have. */
  HashiCorpReader(Signs signs, Pattern ownKey) {
    this.signs = signs;
    this.ownKey = ownKey;
  }

  abstract Keys keys();

  /** The multiplier of the timeouts first. */
  abstract List<Tunable> tunables();

  /** The minor release of version 1 that brought pre-vote. */
  abstract int preVoteSince();

  abstract Pattern unmodelled();

  /** Whether the settings make a server, or empty if they do not say. */
  abstract Optional<Boolean> isServer(Config config);

  /** Whether a file turns pre-vote on or off. */
  Optional<Boolean> preVote(Config config) {
    return Optional.empty();
  }

  @Override
  public Signs signs() {
    return signs;
  }

  @Override
  public boolean recognises(Config config) {
    return (config.launch().isPresent() || takesFragment(config)) && !config.keys(ownKey).isEmpty();
  }

  @Override
  public boolean takesFragment(Config config) {
    return config.isIn(Wrapping.HCL, Wrapping.JSON);
  }

  /** A container's settings are whole, while a file may leave the word to another. */
  @Override
  public Optional<String> whyNotAMember(Config config) {
    return isServer(config).orElse(config.image().isEmpty())
        ? Optional.empty()
        : Optional.of(noServer());
  }

  String noServer() {
    return "is of a "
        + signs().name()
        + " client, which takes no part in elections; give a server's configuration";
  }

  /** Adds the settings in the variable, such as CONSUL_LOCAL_CONFIG, that the image saves. */
  static void addLocalConfig(Launch launch, String variable, Config config) {
    launch
        .variable(variable)
        .ifPresent(text -> config.include(launch.file().holding(variable, text)));
  }

  static void addFlags(Launch launch, Pattern switches, Map<String, String> keys, Config config) {
    for (Map.Entry<String, String> flag : launch.flags(switches)) {
      Optional.ofNullable(keys.get(flag.getKey()))
          .ifPresent(key -> config.override(key, flag.getValue()));
    }
  }

  /** Reads the output of {@code operator raft list-peers}, if its rows are as expected. */
  static Optional<List<Server>> peers(GivenFile file, Predicate<UnaryOperator<String>> isOwn) {
    return Listing.rows(file, LISTING)
        .filter(rows -> rows.stream().allMatch(isOwn))
        .map(
            rows ->
                rows.stream()
                    .map(
                        row ->
                            Listing.member(
                                file,
                                row.apply("Node"),
                                row.apply("Address"),
                                Listing.flag(file, row.apply("Voter")))))
        .map(members -> Listing.numbered(members.toList()));
  }

  @Override
  public RealCluster read(Evidence evidence) {
    List<Config> merged = byServer(evidence.configs());
    if (!merged.isEmpty() && merged.stream().allMatch(each -> isServer(each).isEmpty())) {
      throw merged.get(0).bad(noServer());
    }
    // Among several named agents, one that does not say that it is a server is a client.
    boolean several = merged.stream().filter(each -> name(each).isPresent()).count() > 1;
    boolean shared =
        merged.stream().anyMatch(each -> name(each).isEmpty() && isServer(each).isPresent());
    Configs configs =
        new Configs(
            merged.stream()
                .filter(
                    each ->
                        !several || shared || name(each).isEmpty() || isServer(each).isPresent())
                .toList(),
            each -> name(each).isPresent());
    configs.requireOneCluster(keys().cluster());
    configs.warnOfUnmodelled(unmodelled(), List.of(), evidence.warnings());
    List<Server> servers = evidence.members(() -> inferred(configs, evidence));

    Version version = Version.of(evidence, this::version);
    Fields fields = new Fields(TYPE, configs);
    for (Tunable tunable : tunables()) {
      Agreed<Object> agreed =
          configs.agreed(tunable.key(), each -> value(each, tunable), tunable.byDefault());
      fields.add(agreed.field(tunable.name(), signs().name() + "'s default"));
    }
    fields.add(preVote(configs, version, evidence.warnings()));
    return new RealCluster(version.after(signs().name()), TYPE, servers, fields.pieces());
  }

  /** An image such as our-consul may count releases of its own. */
  private Version version(Image image) {
    return image.name().startsWith(signs().name().toLowerCase(Locale.ROOT))
        ? Version.ofTag(image)
        : Version.UNKNOWN;
  }

  Optional<Object> value(Config config, Tunable tunable) {
    Optional<?> value =
        tunable.byDefault() instanceof Integer
            ? config.integer(tunable.key())
            : config.time(tunable.key());
    return value.map(Object.class::cast);
  }

  private Piece preVote(Configs configs, Version version, Warnings warnings) {
    Agreed<Boolean> preVote =
        configs.agreed("pre-vote", this::preVote, !version.isBefore(1, preVoteSince()));
    String since = signs().name() + " 1." + preVoteSince();
    if (!preVote.isSet() && !version.isKnown()) {
      warnings.add(
          "the files do not fix the version, so pre-vote is taken to be on, as from "
              + since
              + "; for an older one, give --release");
    }
    return preVote.field("preVote", "it came with " + since);
  }

  private Optional<String> name(Config config) {
    return keys().name().stream()
        .flatMap(key -> config.hint(key).stream())
        .findFirst()
        .or(() -> config.hosts().stream().findFirst())
        .or(() -> address(config).map(Address::toString));
  }

  private Optional<Address> address(Config config) {
    return keys().address().stream()
        .flatMap(key -> config.hint(key).flatMap(Address::parse).stream())
        .filter(address -> !address.isWildcard())
        .map(address -> address.without(keys().port()))
        .findFirst();
  }

  /** Adds up the files that name the same server. Those that name none are shared by all. */
  private List<Config> byServer(List<Config> given) {
    List<Config> all = new ArrayList<>();
    Map<String, Config> named = new HashMap<>();
    for (Config config : given) {
      Config first =
          name(config).map(name -> named.computeIfAbsent(name, unseen -> config)).orElse(config);
      if (first.equals(config)) {
        all.add(config);
      } else {
        first.override(config);
      }
    }
    return all;
  }

  private List<Server> inferred(Configs configs, Evidence evidence) {
    List<Config> named = configs.all().stream().filter(configs.isWhole()).toList();
    List<Seeds.Node> nodes = new ArrayList<>();
    for (Config config : named.isEmpty() ? configs.all().subList(0, 1) : named) {
      boolean voter = keys().nonVoter().stream().noneMatch(key -> config.flag(key).orElse(false));
      nodes.add(new Seeds.Node(config, name(config), address(config), voter, List.of()));
    }
    int expected = expected(configs);
    List<Address> seeds = new ArrayList<>();
    for (Config config : configs.all()) {
      for (String key : keys().join()) {
        for (String list : config.all(key)) {
          if (Config.isFilled(list) && !list.contains("=")) {
            seeds.addAll(Seeds.parse(config, key, list, keys().port()));
          } else if (expected == 0 && nodes.size() == 1) {
            throw config.bad(
                key
                    + " finds the servers by discovery or by a placeholder; "
                    + evidence.howToListMembers());
          }
        }
      }
    }
    // Where one server starts the cluster alone, the others join it unannounced.
    return new Seeds(
            keys().join().get(0),
            seeds,
            Seeds.Kind.PEERS,
            expected == 1 && seeds.size() > 1 ? 0 : expected)
        .members(nodes, evidence);
  }

  private int expected(Configs configs) {
    String key = keys().expect();
    int expected =
        key.isEmpty()
            ? 0
            : new Configs(configs.all(), part -> false)
                .agreed(key, each -> each.integer(key).filter(n -> n != 0), 0)
                .value();
    if (expected < 0 || expected > MAX_EXPECTED) {
      throw configs.all().get(0).bad(key + " must be from 0 to " + MAX_EXPECTED);
    }
    return expected;
  }
}
