package electsim.importer.etcd;

import electsim.importer.cluster.Configs;
import electsim.importer.cluster.Configs.Agreed;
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
import electsim.importer.wrapping.Launch;
import electsim.importer.wrapping.Warnings;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads etcd's settings, which have the same keys in YAML, in flags and in variables. */
public final class EtcdReader implements SystemReader {
  private static final String TYPE = "etcd";
  private static final String PRE_VOTE = "pre-vote";
  private static final String SNAPSHOTS = "snapshot-count";
  private static final String CONFIG_FILE = "config-file";
  private static final String DEFAULT = "etcd's default";
  private static final String TELLING =
      "initial.cluster|election.timeout|heartbeat.interval|pre.vote|listen.(peer|client).urls|advertise.client.urls";

  private static final Signs SIGNS =
      Signs.of(
          List.of("etcd"),
          "etcd(\\.exe|-wrapper)?( [-$].*)?",
          "(?i)ETCD_("
              + TELLING
              + "|name|data_dir|config_file|discovery(_srv)?)|--?("
              + TELLING
              + ")([= ].*)?",
          "initial-cluster|:2380",
          "the output of \"etcdctl member list\"");

  private static final Pattern KEY =
      Pattern.compile("(?i)(.*\\.)?(" + TELLING + ")|data-dir|discovery-srv");
  private static final Pattern SWITCHES =
      Pattern.compile(
          "pre-vote|initial-election-tick-advance|strict-reconfig-check|(peer-)?(client-cert-auth|auto-tls)"
              + "|enable-(v2|pprof|grpc-gateway)|debug|force-new-cluster|unsafe-no-fsync");
  private static final Pattern UNMODELLED =
      Pattern.compile(
          "(unsafe-no-fsync|force-new-cluster)=true|raft-(read|write)-timeout"
              + "|(experimental-)?(snapshot-catchup-entries|max-learners)");

  @Override
  public Signs signs() {
    return SIGNS;
  }

  @Override
  public boolean recognises(Config config) {
    return !config.keys(KEY).isEmpty()
        || Kubeadm.wrote(config)
        || (config.launch().isPresent() && config.hasAny("name", "discovery"));
  }

  @Override
  public List<String> usualPaths() {
    return List.of("/opt/bitnami/etcd/conf/etcd.yaml");
  }

  @Override
  public List<String> namedPaths(Launch launch) {
    return Stream.concat(
            launch.flagValues(CONFIG_FILE).stream(), launch.variable("ETCD_CONFIG_FILE").stream())
        .limit(1)
        .toList();
  }

  @Override
  public void addProcess(Launch launch, Config config) {
    if (!config.keys().isEmpty()) {
      return; // A process that is given a file ignores its flags and its variables.
    }
    launch.variables().keySet().stream()
        .filter(name -> name.toUpperCase(Locale.ROOT).startsWith("ETCD_"))
        .forEach(name -> launch.variable(name).ifPresent(value -> config.put(keyOf(name), value)));
    launch.flags(SWITCHES).forEach(flag -> config.put(flag.getKey(), flag.getValue()));
    for (String key : List.of(PRE_VOTE, "initial-election-tick-advance", "strict-reconfig-check")) {
      config.matching("[01tTfF]|true|True|TRUE|false|False|FALSE", "true or false", key);
    }
  }

  /** A variable in the wrong case stays so, and is then seen to be a misspelling. */
  static String keyOf(String variable) {
    String rest = variable.replaceFirst("(?i)^ETCD_", "");
    return variable.matches("[A-Z0-9_]+") ? rest.toLowerCase(Locale.ROOT).replace('_', '-') : rest;
  }

  @Override
  public Optional<List<Server>> members(GivenFile output) {
    return MemberList.read(output);
  }

  @Override
  public RealCluster read(Evidence evidence) {
    Warnings warnings = evidence.warnings();
    Version version = version(evidence);
    if (!version.isBefore(3, 4)) {
      evidence.configs().forEach(config -> config.launch().ifPresent(EtcdReader::refuseShadowing));
    }
    Configs configs =
        new Configs(
            evidence.configs().stream()
                .map(each -> Kubeadm.wrote(each) ? Kubeadm.settings(each, warnings) : each)
                .toList(),
            config -> config.hasAny(InitialCluster.KEY) || config.hint("name").isPresent());
    configs.warnOfUnmodelled(UNMODELLED, List.of(), warnings);
    List<Server> servers = evidence.members(() -> InitialCluster.members(configs, evidence));

    Fields fields = new Fields(TYPE, configs);
    List.of("heartbeat-interval", "election-timeout")
        .forEach(key -> fields.always(key, DEFAULT, key));
    fields.add(preVote(configs, version, warnings));
    List.of("initial-election-tick-advance", "strict-reconfig-check")
        .forEach(key -> fields.ifSet(key, key));
    boolean snapshotsOften = version.isKnown() && !version.isBefore(3, 6);
    Agreed<Integer> snapshots = configs.integer(SNAPSHOTS, snapshotsOften ? 10_000 : 100_000);
    if (snapshots.value() > 0 && (snapshots.isSet() || snapshotsOften)) {
      fields.add(snapshots.field(SNAPSHOTS, "the default from etcd 3.6"));
    }
    return new RealCluster(version.after("etcd"), TYPE, servers, fields.pieces());
  }

  private static Version version(Evidence evidence) {
    return Stream.concat(
            Stream.of(
                Version.of(
                    evidence,
                    image ->
                        image.tag().matches("v?[23]\\..*")
                            ? Version.ofTag(image)
                            : Version.UNKNOWN)),
            evidence.configs().stream().filter(Kubeadm::wrote).map(Kubeadm::version))
        .filter(Version::isKnown)
        .findFirst()
        .orElse(Version.UNKNOWN);
  }

  private static void refuseShadowing(Launch launch) {
    if (launch.isOnlyVariables()
        || launch.variable("ETCD_CONFIG_FILE").isPresent()
        || !launch.flagValues(CONFIG_FILE).isEmpty()) {
      return;
    }
    for (Map.Entry<String, String> flag : launch.flags(SWITCHES)) {
      String variable = "ETCD_" + flag.getKey().toUpperCase(Locale.ROOT).replace('-', '_');
      if (launch.variables().containsKey(variable)) {
        throw launch.bad(
            "sets both %s and --%s, and from 3.4 on etcd refuses to start so; remove one, or give --release 3.3"
                .formatted(variable, flag.getKey()));
      }
    }
  }

  private static Piece preVote(Configs configs, Version version, Warnings warnings) {
    Agreed<Boolean> preVote =
        configs.agreed(PRE_VOTE, config -> config.flag(PRE_VOTE), !version.isBefore(3, 5));
    if (!preVote.isSet() && !version.isKnown()) {
      warnings.add(
          "pre-vote is not set, and the files do not fix the version, so it is taken to be on, as from etcd 3.5; for an older one, give --release 3.4");
    }
    return preVote.field(
        PRE_VOTE,
        version.isKnown()
            ? "the default of " + version.after("etcd")
            : "the default from etcd 3.5");
  }
}
