package electsim.importer.hashicorp;

import electsim.importer.cluster.Evidence;
import electsim.importer.cluster.RealCluster;
import electsim.importer.cluster.Server;
import electsim.importer.cluster.Signs;
import electsim.importer.wrapping.Config;
import electsim.importer.wrapping.GivenFile;
import electsim.importer.wrapping.Launch;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads the configuration of a Vault with integrated storage. */
public final class VaultReader extends HashiCorpReader {
  private static final String RAFT = "storage.raft.";

  private static final Signs SIGNS =
      Signs.of(
          List.of("Vault"),
          "vault server( .*)?",
          "VAULT_(LOCAL_CONFIG|RAFT_NODE_ID)",
          "leader_api_addr",
          "the output of \"vault operator raft list-peers\"");

  private static final Pattern KEY =
      Pattern.compile("((ha_)?(storage|backend))\\.\\w+\\..+|listener\\.tcp\\..+");
  private static final Pattern OTHER_NAME =
      Pattern.compile("(ha_storage|(ha_)?backend)\\.raft\\..+");

  public VaultReader() {
    super(SIGNS, KEY);
  }

  @Override
  Keys keys() {
    return new Keys(
        "cluster_name",
        List.of(RAFT + "node_id"),
        List.of("api_addr"),
        List.of(RAFT + "retry_join.leader_api_addr", RAFT + "retry_join.auto_join"),
        "8200",
        "",
        List.of(RAFT + "retry_join_as_non_voter"));
  }

  @Override
  List<Tunable> tunables() {
    return List.of(
        new Tunable("raft_multiplier", RAFT + "performance_multiplier", 5),
        new Tunable("raft_snapshot_threshold", RAFT + "snapshot_threshold", 8192),
        new Tunable("raft_snapshot_interval", RAFT + "snapshot_interval", "120s"),
        new Tunable("raft_trailing_logs", RAFT + "trailing_logs", 10_240));
  }

  /** A bare number of a time is seconds. */
  @Override
  Optional<Object> value(Config config, Tunable tunable) {
    if (tunable.byDefault() instanceof String) {
      config
          .hint(tunable.key())
          .filter(text -> text.matches("\\d+"))
          .ifPresent(seconds -> config.override(tunable.key(), seconds + "s"));
    }
    return super.value(config, tunable);
  }

  @Override
  int preVoteSince() {
    return 18;
  }

  @Override
  Pattern unmodelled() {
    return Pattern.compile("storage\\.raft\\.autopilot_.+");
  }

  @Override
  Optional<Boolean> isServer(Config config) {
    List<String> storage = config.keys(Pattern.compile("(ha_)?(storage|backend)\\..+"));
    return storage.isEmpty()
        ? Optional.empty()
        : Optional.of(storage.stream().anyMatch(key -> key.contains(".raft.")));
  }

  @Override
  String noServer() {
    return "is of a Vault without storage \"raft\", which elects no leader of its own; if it stores in Consul, etcd or ZooKeeper, give that cluster's configuration";
  }

  @Override
  public List<String> usualPaths() {
    return List.of("/vault/config");
  }

  @Override
  public List<String> namedPaths(Launch launch) {
    return launch.flagValues("config").stream()
        .filter(
            path -> launch.image().isEmpty() || !path.matches("/vault/config(/|/local\\.json)?"))
        .toList();
  }

  @Override
  public void addProcess(Launch launch, Config config) {
    addLocalConfig(launch, "VAULT_LOCAL_CONFIG", config);
    if (isServer(config).orElse(false)) {
      launch.variable("VAULT_RAFT_NODE_ID").ifPresent(id -> config.override(RAFT + "node_id", id));
      launch.variable("VAULT_API_ADDR").ifPresent(address -> config.override("api_addr", address));
    }
  }

  @Override
  public Optional<List<Server>> members(GivenFile output) {
    return peers(output, row -> row.apply("ID").isEmpty());
  }

  @Override
  public RealCluster read(Evidence evidence) {
    for (Config config : evidence.configs()) {
      config
          .keys(OTHER_NAME)
          .forEach(key -> config.rename(key, key.replaceFirst("^\\w+", "storage")));
    }
    evidence
        .warnings()
        .add(
            "only Raft's election is modelled: Vault's new active node then loads its mounts and leases, and a restarted one must be unsealed");
    return super.read(evidence);
  }
}
