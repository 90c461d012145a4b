package electsim.importer;

import electsim.scenarios.format.RttTable;
import electsim.scenarios.input.BadInput;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The files that were given, sorted by what they are. */
final class Inputs {
  /** No configuration comes near this, while metrics and a day of ping do. */
  private static final int MAX_CONFIG_CHARS = 1 << 20;

  private enum RealSystem {
    ZOOKEEPER,
    ETCD,
    ELASTICSEARCH
  }

  private final Warnings warnings;
  private final Map<RealSystem, List<Config>> configs = new EnumMap<>(RealSystem.class);
  private final List<Ping> pings = new ArrayList<>();
  private final List<GivenFile> histograms = new ArrayList<>();
  private final List<GivenFile> tables = new ArrayList<>();

  Inputs(List<Path> files, Warnings warnings) {
    this.warnings = warnings;
    files.stream().distinct().map(GivenFile::read).forEach(this::add);
  }

  private void add(GivenFile file) {
    Format format = file.format();
    if (format != Format.PING
        && format != Format.HISTOGRAM
        && file.text().length() > MAX_CONFIG_CHARS) {
      throw file.bad("is over the limit of 1 MB for a configuration or a table");
    }
    switch (format) {
      case HISTOGRAM -> histograms.add(file);
      case PING -> pings.addAll(Ping.read(file));
      case TABLE, MARKDOWN_TABLE -> tables.add(file);
      case PROPERTIES -> add(RealSystem.ZOOKEEPER, ZooKeeperImport.properties(file, warnings));
      case ETCD_YAML -> add(RealSystem.ETCD, Yaml.flat(file, warnings));
      case ELASTICSEARCH_YAML -> add(RealSystem.ELASTICSEARCH, Yaml.flat(file, warnings));
      case MANIFEST -> addProcesses(file, Launch.ofManifest(file, warnings));
      case SHELL -> addProcesses(file, Launch.ofScript(file, warnings));
    }
  }

  private void add(RealSystem system, Config config) {
    configs.computeIfAbsent(system, unseen -> new ArrayList<>()).add(config);
  }

  /** Passes over processes of other kinds, such as a pod's sidecars. */
  private void addProcesses(GivenFile file, List<Config> processes) {
    if (processes.stream().allMatch(process -> systemOf(process).isEmpty())) {
      throw file.bad("holds no election settings of ZooKeeper, etcd or Elasticsearch");
    }
    processes.forEach(process -> systemOf(process).ifPresent(system -> add(system, process)));
  }

  private static Optional<RealSystem> systemOf(Config process) {
    if (ZooKeeperImport.recognises(process)) {
      return Optional.of(RealSystem.ZOOKEEPER);
    }
    if (EtcdImport.recognises(process)) {
      return Optional.of(RealSystem.ETCD);
    }
    return Optional.of(RealSystem.ELASTICSEARCH)
        .filter(own -> ElasticsearchImport.recognises(process));
  }

  RealCluster cluster(ImportOptions options) {
    List<Map.Entry<RealSystem, List<Config>>> systems = List.copyOf(configs.entrySet());
    if (systems.isEmpty()) {
      throw new BadInput(
          "no file describes a cluster; give a zoo.cfg, etcd's configuration or an elasticsearch.yml too");
    }
    List<Config> given = systems.get(0).getValue();
    if (systems.size() > 1) {
      throw new BadInput(
          given.get(0).source()
              + " and "
              + systems.get(1).getValue().get(0).source()
              + " are of different systems; import one cluster at a time");
    }
    return switch (systems.get(0).getKey()) {
      case ZOOKEEPER -> ZooKeeperImport.read(given, options, warnings);
      case ETCD -> EtcdImport.read(given, options, warnings);
      case ELASTICSEARCH -> ElasticsearchImport.read(given, options, warnings);
    };
  }

  List<Ping> pings() {
    return pings;
  }

  List<GivenFile> histograms() {
    return histograms;
  }

  Optional<Sites.Table> table() {
    if (tables.size() > 1) {
      throw new BadInput(
          tables.get(0).name()
              + " and "
              + tables.get(1).name()
              + " both look like round-trip tables; give one");
    }
    return tables.stream()
        .findFirst()
        .map(file -> new Sites.Table(file.name(), RttTable.read(file.path())));
  }
}
