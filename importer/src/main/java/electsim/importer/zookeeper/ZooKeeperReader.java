package electsim.importer.zookeeper;

import electsim.importer.cluster.Configs;
import electsim.importer.cluster.Configs.Agreed;
import electsim.importer.cluster.ConfluentPlatform;
import electsim.importer.cluster.Evidence;
import electsim.importer.cluster.Fields;
import electsim.importer.cluster.Piece;
import electsim.importer.cluster.RealCluster;
import electsim.importer.cluster.Server;
import electsim.importer.cluster.Signs;
import electsim.importer.cluster.SystemReader;
import electsim.importer.cluster.Version;
import electsim.importer.wrapping.Config;
import electsim.importer.wrapping.GivenFile;
import electsim.importer.wrapping.Image;
import electsim.importer.wrapping.Launch;
import electsim.importer.wrapping.Unwrapped;
import electsim.importer.wrapping.Warnings;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads zoo.cfg, the output of {@code conf}, the images' variables and the JVM's flags. */
public final class ZooKeeperReader implements SystemReader {
  private static final String TYPE = "zookeeper";
  private static final String DEFAULT = "ZooKeeper's default";

  private static final Signs SIGNS =
      Signs.of(
          List.of("ZooKeeper"),
          "zkServer(\\.sh)?( .*)?|zookeeper-server-start(\\.sh)?( .*)?|java .*QuorumPeerMain.*",
          "(?i)ZOO_(SERVERS|MY_ID|SERVER_ID|CFG_EXTRA)|ZOOKEEPER_SERVER_ID"
              + "|ZOO(KEEPER)?_(TICK_?TIME|INIT_?LIMIT|SYNC_?LIMIT)|(SERVER_)?JVMFLAGS",
          "zoo\\.cfg|tickTime|zkServer|:2888",
          "the output of \"echo conf | nc HOST 2181\"");

  private static final Pattern STATIC_KEY =
      Pattern.compile("(?i)tickTime|initLimit|syncLimit|dataDir|clientPort|dynamicConfigFile");

  /** The variables whose flags reach the server's JVM. */
  private static final Pattern JVM_VARIABLE =
      Pattern.compile("(SERVER_)?JVMFLAGS|_?JAVA_(TOOL_)?OPTIONS|JDK_JAVA_OPTIONS");

  private static final Pattern KAFKAS_JVM_VARIABLE = Pattern.compile("KAFKA_\\w*OPTS|EXTRA_ARGS");
  private static final Pattern PROPERTY =
      Pattern.compile("-Dzookeeper\\.([\\w.]{1,80})=([^\\s\"']*+)");

  /** The keys that only zoo.cfg sets. It hands every other key to the JVM, over any flag. */
  private static final Pattern ONLY_IN_FILE =
      Pattern.compile(
          "tickTime|(init|sync|connectToLearnerMaster)Limit|m(in|ax)SessionTimeout|standaloneEnabled"
              + "|electionAlg|peerType|dynamicConfigFile|(server|group|weight)\\..*");

  private static final List<String> RARE =
      List.of(
          "connectToLearnerMasterLimit",
          "leaderConnectDelayDuringRetryMs",
          "fastleader.minNotificationInterval",
          "fastleader.maxNotificationInterval",
          "observer.election.DelayMs",
          "minSessionTimeout",
          "maxSessionTimeout");

  private static final Pattern UNMODELLED =
      Pattern.compile(
          "observerMasterPort|observer\\.reconnectDelayMs|quorumCnxnTimeoutMs|multiAddress\\.reach.*"
              + "|leader\\.max(TimeToWaitForEpoch|Concurrent.*)|leaderServes=no"
              + "|(observer\\.)?syncEnabled=false"
              + "|(sslQuorum|quorum\\.auth\\.enableSasl|tcpKeepAlive|forceSnapshotSync|multiAddress\\.enabled"
              + "|readonlymode\\.enabled|learner\\.asyncSending|(leader|learner)\\.closeSocketAsync)=true");

  @Override
  public Signs signs() {
    return SIGNS;
  }

  @Override
  public boolean recognises(Config config) {
    return config.launch().isPresent()
        ? !config.keys().isEmpty()
        : isStatic(config) || !config.keys(Pattern.compile("server\\.\\d+")).isEmpty();
  }

  /** True of all that a zoo.cfg holds, as opposed to a dynamic file or the JVM's flags. */
  private static boolean isStatic(Config config) {
    return !config.keys(STATIC_KEY).isEmpty();
  }

  @Override
  public List<String> usualPaths() {
    return List.of(
        "/conf/zoo.cfg", "/opt/bitnami/zookeeper/conf/zoo.cfg", "/opt/zookeeper/conf/zoo.cfg");
  }

  @Override
  public List<String> namedPaths(Launch launch) {
    return launch.command().stream()
        .filter(word -> word.matches("[^-].*\\.(cfg|properties)"))
        .toList();
  }

  @Override
  public void addProcess(Launch launch, Config config) {
    Optional<ZooKeeperImage> image = ZooKeeperImage.of(launch);
    if (config.keys().isEmpty()) {
      image.ifPresent(known -> known.configure(launch, config));
    } else if (launch.variables().keySet().stream()
        .anyMatch(ZooKeeperImage.VARIABLE.asMatchPredicate())) {
      config.warn("it is given a zoo.cfg, so its image writes none and ignores the variables");
    }
    Set<String> inFile = Set.copyOf(config.keys());
    Predicate<String> reachesJvm =
        image.equals(Optional.of(ZooKeeperImage.CONFLUENT))
                || String.join(" ", launch.command()).contains("server-start")
            ? KAFKAS_JVM_VARIABLE
                .asMatchPredicate()
                .or(name -> name.contains("JAVA_"))
                .and(name -> !name.equals("JAVA_OPTS"))
            : JVM_VARIABLE.asMatchPredicate();
    launch
        .variables()
        .forEach(
            (name, flags) -> {
              if (reachesJvm.test(name)) {
                addProperties(flags, inFile, config);
              } else if (PROPERTY.matcher(flags).find()
                  && !name.startsWith("CLIENT_")
                  && name.matches("\\w{1,60}")) {
                config.warn(
                    "the server's JVM is not given "
                        + name
                        + ", so its -Dzookeeper. flags are ignored");
              }
            });
    if (launch.command().stream().findFirst().equals(Optional.of("java"))) {
      addProperties(String.join(" ", launch.command()), inFile, config);
    }
  }

  private static void addProperties(String flags, Set<String> inFile, Config config) {
    for (MatchResult flag : PROPERTY.matcher(flags).results().toList()) {
      String key = flag.group(1);
      if (ONLY_IN_FILE.matcher(key).matches()) {
        config.warn(
            "ZooKeeper takes " + key + " only from zoo.cfg, so -Dzookeeper." + key + " is ignored");
      } else if (!inFile.contains(key) && !STATIC_KEY.matcher(key).matches()) {
        config.put(key, flag.group(2));
      }
    }
  }

  @Override
  public RealCluster read(Evidence evidence) {
    List<Config> given = evidence.configs();
    if (given.stream().noneMatch(ZooKeeperReader::isStatic)) {
      throw given
          .get(0)
          .bad(
              "is only a part of ZooKeeper's configuration; give zoo.cfg too, for tickTime and the limits");
    }
    given.forEach(ZooKeeperReader::refuseUnmodelled);
    Configs configs = new Configs(given, ZooKeeperReader::isStatic);
    configs.warnOfUnmodelled(UNMODELLED, List.of(), evidence.warnings());
    List<Server> servers =
        evidence.members(
            () ->
                ZooKeeperServers.read(
                    withDynamicFiles(given, evidence.warnings()), evidence.warnings()));

    Fields fields = new Fields(TYPE, configs);
    Version version = Version.of(evidence, ZooKeeperReader::version);
    if (!version.isKnown()) {
      evidence
          .warnings()
          .add(
              "the files do not fix the version, so 3.9 is taken; before 3.6 a failover can take a second longer, so give --release");
    }
    fields.add(
        (version.isKnown() ? version : Version.assumed("3.9", "the files do not fix it"))
            .field(TYPE));
    fields.add(configs.integer("tickTime", 3000).field("tickTime", DEFAULT));
    for (String key : List.of("initLimit", "syncLimit")) {
      Agreed<Integer> limit = configs.integer(key, 0);
      if (!limit.isSet() && servers.size() > 1) {
        throw given.get(0).bad(key + " is not set, and no ensemble starts without it");
      }
      fields.ifSet(key, limit);
    }
    fields.always("cnxTimeout", "the default; -Dzookeeper.cnxTimeout may change it", "cnxTimeout");
    RARE.forEach(key -> fields.ifSet(key, key));
    addOddlyRead(fields, configs);
    fields.add(
        Piece.value("dataSize", "0B", Piece.assumed("an empty tree; give a snapshot's size")));
    return new RealCluster(version.after("ZooKeeper"), TYPE, servers, fields.pieces());
  }

  private static Version version(Image image) {
    return ConfluentPlatform.made(image)
        ? ConfluentPlatform.zooKeeper(image)
        : Version.ofTag(image).ifOf(TYPE);
  }

  /** The settings whose values ZooKeeper does not take as they stand. */
  private static void addOddlyRead(Fields fields, Configs configs) {
    fields.ifSet("forceSync", configs.agreed("forceSync", ZooKeeperReader::forceSync, true));
    String standalone = "standaloneEnabled";
    fields.ifSet(
        standalone,
        configs.agreed(
            standalone,
            each ->
                each.matching("(?i)true|false", "true or false", standalone).map(Boolean::valueOf),
            true));
    String count = "commitLogCount";
    fields.ifSet(
        count, configs.agreed(count, each -> each.integer(count).map(n -> Math.max(n, 500)), 500));
    String factor = "snapshotSizeFactor";
    BigDecimal usual = new BigDecimal("0.33");
    fields.ifSet(
        factor,
        configs.agreed(
            factor,
            each ->
                each.number(factor).map(n -> n.doubleValue() > 1 ? usual : n.stripTrailingZeros()),
            usual));
  }

  private static Optional<Boolean> forceSync(Config config) {
    Optional<String> value = config.text("forceSync");
    if (value.filter(word -> !word.matches("yes|true|no")).isPresent()) {
      config.warn("syncs stay on, since only exactly forceSync=no turns them off");
    }
    return value.map(word -> !word.equals("no"));
  }

  private static void refuseUnmodelled(Config config) {
    if (config.text("electionAlg").filter(number -> !number.equals("3")).isPresent()) {
      throw config.bad("electionAlg is not 3, and only FastLeaderElection is modelled");
    }
    if (config.hasAny("oraclePath")) {
      throw config.bad("oraclePath sets up a two-server quorum oracle, which is not modelled");
    }
  }

  /** The files that list the servers, with those that {@code dynamicConfigFile} names. */
  private static List<Config> withDynamicFiles(List<Config> given, Warnings warnings) {
    if (given.stream()
        .anyMatch(config -> !isStatic(config) && ZooKeeperServers.areListedIn(config))) {
      return given.stream().filter(ZooKeeperServers::areListedIn).toList();
    }
    List<Config> all = new ArrayList<>();
    for (Config config : given.stream().filter(ZooKeeperReader::isStatic).toList()) {
      Optional<String> named = config.text("dynamicConfigFile");
      if (named.isPresent()) {
        all.add(dynamicFile(config, named.get(), warnings));
      } else if (config.hasAny("quorumPort") && !ZooKeeperServers.areListedIn(config)) {
        throw config.bad(
            "is the output of conf before ZooKeeper 3.5, which lists no servers; give zoo.cfg instead, or name them with --members");
      } else {
        all.add(config);
      }
    }
    return all;
  }

  /** A copy beside zoo.cfg comes first, since both were probably fetched from the same server. */
  private static Config dynamicFile(Config config, String named, Warnings warnings) {
    if (ZooKeeperServers.areListedIn(config)) {
      throw config.bad("has both server lines and dynamicConfigFile, which ZooKeeper refuses");
    }
    GivenFile file =
        Stream.of(GivenFile.baseName(named), named)
            .flatMap(name -> config.file().sibling(name).stream())
            .findFirst()
            .orElseThrow(
                () ->
                    config.bad(
                        "its servers are in " + named + ", which is not here; give that file too"));
    Config dynamic = Unwrapped.properties(file, warnings);
    if (!ZooKeeperServers.areListedIn(dynamic)) {
      throw dynamic.bad("lists no servers, though it is the dynamicConfigFile");
    }
    return dynamic;
  }
}
