package electsim.importer.hashicorp;

import electsim.importer.cluster.Server;
import electsim.importer.cluster.Signs;
import electsim.importer.wrapping.Config;
import electsim.importer.wrapping.GivenFile;
import electsim.importer.wrapping.Launch;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads the files and flags of Nomad's agent. */
public final class NomadReader extends HashiCorpReader {
  private static final String ENABLED = "server.enabled";
  private static final String EXPECT = "server.bootstrap_expect";
  private static final String JOIN = "server.server_join.retry_join";

  private static final Signs SIGNS =
      Signs.of(
          List.of("Nomad"),
          "nomad agent( .*)?",
          "NOMAD_LOCAL_CONFIG",
          "server_join",
          "the output of \"nomad operator raft list-peers\"");

  private static final Pattern KEY =
      Pattern.compile(
          "(server|client)\\.enabled|server\\.(bootstrap_expect|raft_\\w+|server_join\\..+)");
  private static final Pattern SWITCHES = Pattern.compile("server|client|dev|rejoin");
  private static final Map<String, String> FLAGS =
      Map.of(
          "server", ENABLED,
          "bootstrap-expect", EXPECT,
          "retry-join", JOIN,
          "join", JOIN,
          "node", "name",
          "bind", "bind_addr",
          "region", "region");

  public NomadReader() {
    super(SIGNS, KEY);
  }

  @Override
  Keys keys() {
    return new Keys(
        "region",
        List.of("name"),
        List.of("advertise.serf", "bind_addr"),
        List.of(JOIN, "server.server_join.start_join", "server.retry_join", "server.start_join"),
        "4648",
        EXPECT,
        List.of("server.non_voting_server"));
  }

  @Override
  List<Tunable> tunables() {
    return List.of(
        new Tunable("raft_multiplier", "server.raft_multiplier", 1),
        new Tunable("raft_snapshot_threshold", "server.raft_snapshot_threshold", 8192),
        new Tunable("raft_snapshot_interval", "server.raft_snapshot_interval", "120s"),
        new Tunable("raft_trailing_logs", "server.raft_trailing_logs", 10_240));
  }

  /** A multiplier of 0 stands for the default. */
  @Override
  Optional<Object> value(Config config, Tunable tunable) {
    return super.value(config, tunable)
        .filter(value -> !(value.equals(0) && tunable.name().equals("raft_multiplier")));
  }

  @Override
  int preVoteSince() {
    return 9;
  }

  @Override
  Pattern unmodelled() {
    return Pattern.compile(
        "autopilot\\..+|leave_on_(terminate|interrupt)=true|server\\.raft_protocol=[12]");
  }

  @Override
  Optional<Boolean> isServer(Config config) {
    return config.flag(ENABLED);
  }

  @Override
  public List<String> usualPaths() {
    return List.of("/etc/nomad", "/etc/nomad.d");
  }

  @Override
  public List<String> namedPaths(Launch launch) {
    return launch.flagValues("config");
  }

  @Override
  public void addProcess(Launch launch, Config config) {
    addLocalConfig(launch, "NOMAD_LOCAL_CONFIG", config);
    addFlags(launch, SWITCHES, FLAGS, config);
  }

  /** Nomad names a server after its region too. */
  @Override
  public Optional<List<Server>> members(GivenFile output) {
    return peers(
        output, row -> !row.apply("ID").isEmpty() && !row.apply("Address").endsWith(":8300"));
  }
}
