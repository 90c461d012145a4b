package electsim.importer.zookeeper;

import electsim.importer.cluster.ConfluentPlatform;
import electsim.importer.wrapping.Config;
import electsim.importer.wrapping.Image;
import electsim.importer.wrapping.Launch;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The images that write zoo.cfg from variables. Each has its own names and its own defaults. */
enum ZooKeeperImage {
  OFFICIAL(
      "the official Docker image",
      Map.of("tickTime", "2000", "initLimit", "5", "syncLimit", "2"),
      "ZOO_",
      List.of("tickTime", "initLimit", "syncLimit", "standaloneEnabled")) {
    @Override
    void addOwn(Launch launch, Config config) {
      Stream.of(SERVERS, EXTRA)
          .forEach(name -> items(launch, name, "\\s").forEach(line -> addLine(config, name, line)));
    }

    private void addLine(Config config, String variable, String line) {
      String[] parts = line.split("=", 2);
      if (parts.length == 2 && parts[0].matches("(?!ZOO_)[\\w.${}-]+")) {
        config.override(parts[0], parts[1]);
      } else {
        refuse(
            config,
            variable,
            line,
            variable.equals(EXTRA) ? "KEY=VALUE KEY=..." : "server.1=HOST:2888:3888 server.2=...");
      }
    }
  },

  BITNAMI(
      "Bitnami's image",
      Map.of("tickTime", "2000", "initLimit", "10", "syncLimit", "5", "maxSessionTimeout", "40000"),
      "ZOO_",
      List.of("tickTime", "initLimit", "syncLimit", "maxSessionTimeout", "peerType")) {
    @Override
    void addOwn(Launch launch, Config config) {
      List<String> servers = items(launch, SERVERS, "[;,\\s]");
      for (int i = 0; i < servers.size(); i++) {
        Matcher server = BITNAMI_SERVER.matcher(servers.get(i));
        if (!server.matches()) {
          refuse(config, SERVERS, servers.get(i), "HOST:2888:3888,HOST:2888:3888::ID,...");
        } else if (servers.size() > 1) {
          config.override(
              "server." + (server.group(2) == null ? i + 1 : server.group(2)), server.group(1));
        }
      }
      launch.variables().keySet().stream()
          .filter(name -> name.startsWith("ZOO_CFG_") && !name.equals(EXTRA))
          .forEach(
              name ->
                  copy(
                      launch, name, config, name.substring("ZOO_CFG_".length()).replace('_', '.')));
    }
  },

  CONFLUENT(
      "Confluent's image",
      Map.of("tickTime", "3000", "initLimit", "10", "syncLimit", "5"),
      "ZOOKEEPER_",
      List.of(
          "tickTime",
          "initLimit",
          "syncLimit",
          "minSessionTimeout",
          "maxSessionTimeout",
          "cnxTimeout",
          "forceSync",
          "electionAlg",
          "leaderServes",
          "syncEnabled",
          "tcpKeepAlive")) {
    @Override
    void addOwn(Launch launch, Config config) {
      for (String kind : List.of("server", "group", "weight")) {
        List<String> items = items(launch, variableOf(kind + "s"), ";");
        for (int i = 0; i < items.size(); i++) {
          config.override(kind + "." + (i + 1), items.get(i));
        }
      }
      copy(launch, "ZOOKEEPER_SSL_QUORUM", config, "sslQuorum");
    }
  };

  private static final String SERVERS = "ZOO_SERVERS";
  private static final String EXTRA = "ZOO_CFG_EXTRA";
  private static final Pattern BITNAMI_SERVER =
      Pattern.compile("([^=]+:\\d+:\\d+(?::observer|:participant)?)(?:::(\\d+))?");

  /** The variables that bear on elections in one image or another. */
  static final Pattern VARIABLE =
      Pattern.compile(
          "(?i)(ZOO|ZOOKEEPER|ZK)_(TICK_?TIME|INIT_?LIMIT|SYNC_?LIMIT|CFG_EXTRA|CNX_TIMEOUT|FORCE_SYNC"
              + "|M(IN|AX)_SESSION_TIMEOUT|GROUPS|WEIGHTS|SERVERS|REPLICAS)");

  private final String title;

  @SuppressWarnings("ImmutableEnumChecker")
  private final Map<String, String> defaults;

  private final String prefix;

  @SuppressWarnings("ImmutableEnumChecker")
  private final List<String> keys;

  ZooKeeperImage(String title, Map<String, String> defaults, String prefix, List<String> keys) {
    this.title = title;
    this.defaults = defaults;
    this.prefix = prefix;
    this.keys = keys;
  }

  /** Adds what is not one variable for one key. */
  abstract void addOwn(Launch launch, Config config);

  /** By the image's name or, for a mirror, a derived image or an environment file, by variables. */
  static Optional<ZooKeeperImage> of(Launch launch) {
    Optional<ZooKeeperImage> named = launch.image().flatMap(ZooKeeperImage::named);
    if (named.isPresent()) {
      return named;
    }
    if (has(launch, "ZOOKEEPER_(SERVER_ID|CLIENT_PORT|TICK_TIME|INIT_LIMIT|SYNC_LIMIT)")) {
      return Optional.of(CONFLUENT);
    }
    if (has(launch, "ZOO_SERVER_ID|ALLOW_ANONYMOUS_LOGIN|ZOO_ENABLE_AUTH")
        || launch
            .variable(SERVERS)
            .filter(list -> list.matches("[^=]*:\\d+:\\d[^=]*"))
            .isPresent()) {
      return Optional.of(BITNAMI);
    }
    return Optional.of(OFFICIAL)
        .filter(
            any -> has(launch, "(?i)ZOO_(MY_ID|SERVERS|TICK_?TIME|(INIT|SYNC)_?LIMIT|CFG_EXTRA)"));
  }

  private static Optional<ZooKeeperImage> named(Image image) {
    if (ConfluentPlatform.made(image)) {
      return Optional.of(CONFLUENT);
    }
    return image.isFrom("bitnami")
        ? Optional.of(BITNAMI)
        : Optional.of(OFFICIAL)
            .filter(
                any -> image.repository().matches("(docker\\.io/|(.*/)?library/|31z4/)?zookeeper"));
  }

  private static boolean has(Launch launch, String pattern) {
    return launch.variables().keySet().stream().anyMatch(name -> name.matches(pattern));
  }

  /** Writes zoo.cfg as the image would. */
  void configure(Launch launch, Config config) {
    if (launch.image().flatMap(ZooKeeperImage::named).isEmpty()) {
      config.warn("its variables are read, and its defaults taken, as by " + title);
    }
    keys.forEach(key -> copy(launch, variableOf(key), config, key));
    addOwn(launch, config);
    defaults.forEach((key, value) -> config.assume(key, value, "the default of " + title));
    launch.variables().keySet().stream()
        .filter(VARIABLE.asMatchPredicate())
        .filter(name -> !reads(name))
        .forEach(name -> config.warn(title + " has no variable " + name + ", so it is ignored"));
  }

  private boolean reads(String variable) {
    List<String> lists =
        switch (this) {
          case OFFICIAL -> List.of("servers", "cfgExtra");
          case BITNAMI -> List.of("servers");
          case CONFLUENT -> List.of("servers", "groups", "weights");
        };
    return Stream.concat(keys.stream(), lists.stream())
        .map(this::variableOf)
        .anyMatch(variable::equals);
  }

  String variableOf(String key) {
    return prefix + key.replaceAll("[A-Z]", "_$0").toUpperCase(Locale.ROOT);
  }

  private static void copy(Launch launch, String variable, Config config, String key) {
    launch.variable(variable).ifPresent(value -> config.override(key, value));
  }

  private static List<String> items(Launch launch, String variable, String separator) {
    return Arrays.stream(launch.variable(variable).orElse("").split(separator, 0))
        .filter(item -> !item.isBlank())
        .toList();
  }

  private static void refuse(Config config, String variable, String item, String form) {
    config.override(variable, item);
    config.text(variable); // Names a placeholder, if that is the cause.
    throw config.bad(variable + " is not of the form " + form + ", which this image takes");
  }
}
