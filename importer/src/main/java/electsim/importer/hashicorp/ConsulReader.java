package electsim.importer.hashicorp;

import electsim.importer.cluster.Server;
import electsim.importer.cluster.Signs;
import electsim.importer.wrapping.Config;
import electsim.importer.wrapping.GivenFile;
import electsim.importer.wrapping.Launch;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads Consul's files and flags, and the variables of the official image and of Bitnami's. */
public final class ConsulReader extends HashiCorpReader {
  private static final String MULTIPLIER = "performance.raft_multiplier";
  private static final String EXPECT = "bootstrap_expect";

  private static final Signs SIGNS =
      Signs.of(
          List.of("Consul"),
          "consul agent( .*)?",
          "CONSUL_(LOCAL_CONFIG|BOOTSTRAP_EXPECT|RAFT_MULTIPLIER)|--?(bootstrap-expect|retry-join)(=.*)?",
          "bootstrap.expect",
          "the output of \"consul operator raft list-peers\"");

  private static final Pattern KEY =
      Pattern.compile(
          "server|bootstrap_expect|(retry|start)_join|node_name|(performance\\.)?raft_multiplier");
  private static final Pattern SWITCHES =
      Pattern.compile("server|bootstrap|dev|ui|rejoin|read-replica|non-voting-server");
  private static final Map<String, String> FLAGS =
      Map.of(
          "server", "server",
          "bootstrap-expect", EXPECT,
          "retry-join", "retry_join",
          "join", "start_join",
          "node", "node_name",
          "advertise", "advertise_addr",
          "bind", "bind_addr",
          "datacenter", "datacenter",
          "read-replica", "read_replica",
          "non-voting-server", "non_voting_server");
  private static final Map<String, String> BITNAMIS =
      Map.of(
          "CONSUL_BOOTSTRAP_EXPECT", EXPECT,
          "CONSUL_RAFT_MULTIPLIER", MULTIPLIER,
          "CONSUL_RETRY_JOIN_ADDRESS", "retry_join",
          "CONSUL_RETRY_JOIN", "retry_join",
          "CONSUL_NODE_NAME", "node_name",
          "CONSUL_DATACENTER", "datacenter");

  public ConsulReader() {
    super(SIGNS, KEY);
  }

  @Override
  Keys keys() {
    return new Keys(
        "datacenter",
        List.of("node_name"),
        List.of("advertise_addr", "bind_addr"),
        List.of("retry_join", "start_join"),
        "8301",
        EXPECT,
        List.of("read_replica", "non_voting_server"));
  }

  @Override
  List<Tunable> tunables() {
    return List.of(
        new Tunable("raft_multiplier", MULTIPLIER, 5),
        new Tunable("raft_snapshot_threshold", "raft_snapshot_threshold", 16_384),
        new Tunable("raft_snapshot_interval", "raft_snapshot_interval", "30s"),
        new Tunable("raft_trailing_logs", "raft_trailing_logs", 10_240));
  }

  @Override
  int preVoteSince() {
    return 20;
  }

  @Override
  Optional<Boolean> preVote(Config config) {
    return config.flag("raft_prevote_disabled").map(disabled -> !disabled);
  }

  @Override
  Pattern unmodelled() {
    return Pattern.compile(
        "autopilot\\..+|leave_on_terminate=true|raft_protocol=[12]|performance\\.rpc_hold_timeout");
  }

  @Override
  Optional<Boolean> isServer(Config config) {
    return config.flag("server");
  }

  @Override
  public List<String> usualPaths() {
    return List.of("/consul/config", "/opt/bitnami/consul/conf/consul.json");
  }

  @Override
  public List<String> namedPaths(Launch launch) {
    return Stream.of("config-file", "config-dir")
        .flatMap(flag -> launch.flagValues(flag).stream())
        .filter(path -> launch.image().isEmpty() || !path.matches("/consul/config/?"))
        .toList();
  }

  @Override
  public void addProcess(Launch launch, Config config) {
    if (launch.image().filter(image -> image.isFrom("bitnami")).isPresent()) {
      addBitnamis(launch, config);
    }
    addLocalConfig(launch, "CONSUL_LOCAL_CONFIG", config);
    launch.flagValues("hcl").forEach(text -> config.include(launch.file().holding("-hcl", text)));
    addFlags(launch, SWITCHES, FLAGS, config);
    if (launch.command().contains("-dev")) {
      throw launch.bad(
          "runs Consul with -dev, which is one server with timeouts of its own; give a real server's configuration");
    }
  }

  /** The image writes consul.json from its variables, unless it is given one. */
  private static void addBitnamis(Launch launch, Config config) {
    if (config.keys().isEmpty()) {
      new TreeMap<>(BITNAMIS)
          .forEach(
              (name, key) -> launch.variable(name).ifPresent(value -> config.override(key, value)));
      config.assume(MULTIPLIER, "1", "the default of Bitnami's image");
    }
    String mode =
        launch
            .variable("CONSUL_AGENT_MODE")
            .or(() -> launch.variable("CONSUL_SERVER_MODE"))
            .orElse("server");
    config.override("server", String.valueOf(mode.equals("server")));
  }

  @Override
  public Optional<List<Server>> members(GivenFile output) {
    return peers(
        output, row -> !row.apply("ID").isEmpty() && !row.apply("Address").endsWith(":4647"));
  }
}
