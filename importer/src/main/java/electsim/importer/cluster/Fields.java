package electsim.importer.cluster;

import electsim.core.api.Setting;
import electsim.core.model.Time;
import electsim.importer.cluster.Configs.Agreed;
import electsim.importer.wrapping.Config;
import electsim.scenarios.Catalog;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Gathers an algorithm's settings. Its declaration of each says how to read it. */
public final class Fields {
  private final String type;
  private final Configs configs;
  private final List<Piece> pieces = new ArrayList<>();
  private final Set<String> keysRead = new HashSet<>();

  public Fields(String type, Configs configs) {
    this.type = type;
    this.configs = configs;
  }

  public void add(Piece piece) {
    pieces.add(piece);
  }

  /** Writes the setting under the first of the real keys that is set, or else its default. */
  public void always(String name, String whoseDefault, String... keys) {
    add(agreed(name, keys).field(name, whoseDefault));
  }

  /** Carries over a setting that few clusters change, if a file sets it. */
  public void ifSet(String name, String... keys) {
    ifSet(name, agreed(name, keys));
  }

  public void ifSet(String name, Agreed<?> agreed) {
    if (agreed.isSet()) {
      add(agreed.field(name, ""));
    }
  }

  public List<Piece> pieces() {
    return List.copyOf(pieces);
  }

  /** The real keys that have been looked for. */
  public Set<String> keysRead() {
    return keysRead;
  }

  /** The names of the settings that the real system has too: the model's own are in camel case. */
  public List<String> dottedOrSnakeNames() {
    return declared(type).map(Setting::name).filter(name -> name.matches(".*[._].*")).toList();
  }

  static Setting<?> declared(String type, String name) {
    return declared(type)
        .filter(setting -> setting.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new IllegalStateException(type + " has no setting " + name));
  }

  private static Stream<Setting<?>> declared(String type) {
    return Catalog.installed().algorithms().stream()
        .filter(algorithm -> algorithm.type().equals(type))
        .flatMap(algorithm -> algorithm.settings().stream());
  }

  private Agreed<Object> agreed(String name, String... keys) {
    Setting<?> setting = declared(type, name);
    keysRead.addAll(List.of(keys));
    return configs.agreed(keys[0], config -> read(config, setting, keys), byDefault(setting));
  }

  private static Optional<Object> read(Config config, Setting<?> setting, String... keys) {
    Optional<?> value =
        switch (setting.kind()) {
          case TIME -> config.time(keys);
          // ZooKeeper spells "derive it" as -1 or 0.
          case MILLIS, INTEGER, BYTES ->
              config.integer(keys).filter(number -> number > 0 || setting.defaultValue() != null);
          case FLAG -> config.flag(keys);
          case CHOICE ->
              config.matching(
                  String.join("|", setting.choices()),
                  String.join(" or ", setting.choices()),
                  keys);
          default -> throw new IllegalStateException("cannot import " + setting);
        };
    return value.map(Object.class::cast);
  }

  /** The default, spelled as it would be read. */
  private static Object byDefault(Setting<?> setting) {
    Object value = setting.defaultValue();
    if (value instanceof Long nanos) {
      return setting.kind() == Setting.Kind.TIME
          ? Time.format(nanos)
          : (Object) (int) (nanos / Time.MILLISECOND);
    }
    return value == null ? "derived" : value;
  }
}
