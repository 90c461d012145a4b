package electsim.scenarios.format;

import com.fasterxml.jackson.databind.node.ObjectNode;
import electsim.core.api.Algorithm;
import electsim.core.api.Setting;
import electsim.core.api.Settings;
import electsim.scenarios.input.Change;
import electsim.scenarios.input.Json;
import electsim.scenarios.input.Key;
import electsim.scenarios.input.ListOf;
import electsim.scenarios.input.Nearest;
import electsim.scenarios.input.Scalars;
import electsim.scenarios.input.Shape;
import electsim.scenarios.input.Tagged;
import electsim.scenarios.input.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The value of {@code algorithms}: a list of types, each alone or with a label and settings. */
final class AlgorithmsFormat implements Shape<List<AlgorithmsFormat.Entry>> {
  /** One listed algorithm. */
  record Entry(Value value, String label, Algorithm algorithm, Settings settings) {
    Optional<Setting<?>> setting(String name) {
      return algorithm.settings().stream().filter(each -> each.name().equals(name)).findFirst();
    }
  }

  private static final int MAX_ALGORITHMS = 100;
  private static final Key<String> LABEL =
      Key.optional("label", Scalars.NAME, "Its name in the results. Left out, its type.");

  private final Tagged<Entry> entry = new Tagged<>();
  private final ListOf<Entry> list = new ListOf<>(entry, 1, MAX_ALGORITHMS);
  private final List<String> types;

  /** The version of each type that has one. */
  private final Map<String, Setting<?>> versions = new HashMap<>();

  AlgorithmsFormat(List<Algorithm> algorithms) {
    types = algorithms.stream().map(Algorithm::type).toList();
    for (Algorithm algorithm : algorithms) {
      List<Key<Object>> settings = algorithm.settings().stream().map(SettingFormat::key).toList();
      algorithm.settings().stream()
          .filter(setting -> setting.kind() == Setting.Kind.RELEASE)
          .forEach(version -> versions.put(algorithm.type(), version));
      List<Key<?>> keys = new ArrayList<>(settings);
      keys.add(0, LABEL);
      entry.type(
          algorithm.type(), algorithm.summary(), keys, value -> entry(algorithm, settings, value));
    }
    entry
        .hint("it runs HashiCorp's Raft, which the type \"consul\" models", "vault", "nomad")
        .hint("its controllers are the type \"kraft\", or before that \"zookeeper\"", "kafka")
        .hint("it keeps its state in \"etcd\"", "kubernetes", "k8s")
        .hint("that is the type \"zookeeper\"", "zab", "zk");
  }

  private static Entry entry(Algorithm algorithm, List<Key<Object>> keys, Value value) {
    Map<String, Object> given = new HashMap<>();
    keys.forEach(key -> key.find(value).ifPresent(found -> given.put(key.name(), found)));
    return new Entry(value, LABEL.get(value), algorithm, Settings.defaults(algorithm).with(given));
  }

  @Override
  public List<Entry> read(Value value) {
    return list.read(labelled(value));
  }

  @Override
  public Value fill(Value value) {
    return list.fill(labelled(value));
  }

  private static Value asObjects(Value value) {
    return Value.list(
        value.origin(),
        value.items().stream().map(item -> item.isObject() ? item : asObject(item)).toList());
  }

  private static Value asObject(Value type) {
    return Value.object(type.origin(), Map.of(Tagged.TYPE, type));
  }

  /** Gives each entry that lacks a label its type, numbered if that is taken: "raft 2". */
  private Value labelled(Value value) {
    List<Value> items = asObjects(value).items();
    if (items.size() > MAX_ALGORITHMS) {
      return value;
    }
    Set<String> taken = new HashSet<>();
    for (Value item : items) {
      Optional<String> label = LABEL.find(item);
      if (label.isPresent() && !taken.add(label.get())) {
        throw item.error("repeats the label \"" + label.get() + "\"; give each its own");
      }
    }
    return Value.list(value.origin(), items.stream().map(item -> labelled(item, taken)).toList());
  }

  private Value labelled(Value item, Set<String> taken) {
    if (LABEL.find(item).isPresent() || item.find(Tagged.TYPE).isEmpty()) {
      return item;
    }
    String type = entry.typeOf(item);
    String label = type;
    for (int number = 2; !taken.add(label); number++) {
      label = type + " " + number;
    }
    return item.with(LABEL.name(), Value.of(item.origin(), Json.tree(label)));
  }

  /** A path starts with a position, a setting for all that have it, or a label. */
  @Override
  public Value change(Value value, String path, Change change) {
    Value objects = asObjects(value);
    if (Change.firstStep(path).matches("\\d+")) {
      return list.change(objects, path, change);
    }
    List<Value> labelled = labelled(objects).items();
    List<String> lacking = new ArrayList<>();
    Set<String> known = new LinkedHashSet<>();
    // A release that none of them has goes to all that have a version, to be refused there.
    boolean released = labelled.stream().anyMatch(item -> hasRelease(item, path, change));
    for (int i = 0; i < labelled.size(); i++) {
      Value item = objects.items().get(i);
      List<String> keys = entry.sectionOf(item).names();
      known.addAll(keys);
      if (released ? hasRelease(item, path, change) : Change.firstKey(path, keys).isPresent()) {
        objects = objects.withItem(i, entry.change(item, path, change));
      } else {
        lacking.add(LABEL.get(labelled.get(i)));
      }
    }
    if (lacking.size() == labelled.size()) {
      String label =
          Change.firstKey(path, lacking)
              .orElseThrow(
                  () ->
                      change.matchesNothing(
                          "no listed algorithm has that setting; " + Nearest.advice(path, known)));
      return list.change(objects, lacking.indexOf(label) + path.substring(label.length()), change);
    }
    if (!lacking.isEmpty()) {
      change.warnings().accept(change.path() + " does not apply to " + String.join(", ", lacking));
    }
    return objects;
  }

  /** Whether the change sets this entry's version, to a release of its system. */
  private boolean hasRelease(Value item, String path, Change change) {
    return item.find(Tagged.TYPE)
        .map(type -> versions.get(type.as(Scalars.choice(types))))
        .filter(version -> version.name().equals(path))
        .filter(version -> version.hasRelease(change.value().as(Scalars.TEXT_OR_NUMBER)))
        .isPresent();
  }

  @Override
  public ObjectNode schema() {
    return list.schema().set("items", Shape.anyOf(Scalars.choice(types).schema(), entry.schema()));
  }
}
