package electsim.scenarios.format;

import electsim.core.api.Algorithm;
import electsim.core.api.Cluster;
import electsim.core.api.Protocol;
import electsim.core.api.Setting;
import electsim.core.api.Settings;
import electsim.core.model.InvalidSetting;
import electsim.core.model.Setup;
import electsim.scenarios.input.Nearest;
import electsim.scenarios.input.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A listed algorithm, fitted to the cluster and to the nodes' own settings. */
public record Contender(String label, Algorithm algorithm, Cluster cluster, Protocol protocol) {

  static List<Contender> all(
      List<AlgorithmsFormat.Entry> entries, List<NodesFormat.Entry> nodes, Setup setup) {
    nodes.forEach(node -> node.settings().forEach((name, v) -> requireUsed(name, v, entries)));
    return entries.stream().map(entry -> fit(entry, nodes, setup)).toList();
  }

  private static void requireUsed(String name, Value value, List<AlgorithmsFormat.Entry> entries) {
    if (entries.stream().allMatch(entry -> entry.setting(name).isEmpty())) {
      List<String> known =
          entries.stream()
              .flatMap(entry -> entry.algorithm().settings().stream())
              .filter(Setting::perNode)
              .map(Setting::name)
              .distinct()
              .toList();
      throw value.error("is unknown to every listed algorithm; " + Nearest.advice(name, known));
    }
  }

  private static Contender fit(
      AlgorithmsFormat.Entry entry, List<NodesFormat.Entry> nodes, Setup setup) {
    int most = entry.algorithm().maxNodes();
    if (nodes.size() > most) {
      throw entry
          .value()
          .error(
              "takes at most %s nodes, and there are %s; use fewer, or leave %s out"
                  .formatted(most, nodes.size(), entry.label()));
    }
    Map<Integer, Settings> own = new HashMap<>();
    for (NodesFormat.Entry node : nodes) {
      Map<String, Object> changes = ownSettings(node, entry);
      if (!changes.isEmpty()) {
        own.put(node.id(), entry.settings().with(changes));
      }
    }
    Cluster cluster = new Cluster(setup, entry.settings(), own);
    try {
      return new Contender(
          entry.label(), entry.algorithm(), cluster, entry.algorithm().configure(cluster));
    } catch (InvalidSetting invalid) {
      throw entry.value().error(invalid);
    }
  }

  private static Map<String, Object> ownSettings(
      NodesFormat.Entry node, AlgorithmsFormat.Entry entry) {
    Map<String, Object> changes = new HashMap<>();
    for (Map.Entry<String, Value> given : node.settings().entrySet()) {
      Optional<Setting<?>> setting = entry.setting(given.getKey());
      if (setting.isPresent()) {
        if (!setting.get().perNode()) {
          throw given.getValue().error("must be the same on all nodes; set it under algorithms");
        }
        changes.put(given.getKey(), given.getValue().as(SettingFormat.key(setting.get()).shape()));
      }
    }
    return changes;
  }
}
