package electsim.importer;

import electsim.core.api.Setting;
import electsim.core.model.Time;
import electsim.scenarios.Catalog;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Carries over settings that few clusters change, which a scenario shows only if a file sets them.
 * The algorithm's declaration of each says how to read it.
 */
final class RareSettings {
  private RareSettings() {}

  /** {@code prefix} is what the real system's keys have in front of the scenario's names. */
  static List<Piece> read(String type, String prefix, List<String> names, Configs configs) {
    List<Piece> fields = new ArrayList<>();
    for (String name : names) {
      Setting<?> setting = declared(type, name);
      String key = prefix + name;
      Configs.Agreed<Object> agreed =
          configs.agreed(key, config -> read(config, key, setting), byDefault(setting));
      if (agreed.source().isPresent()) {
        fields.add(agreed.field(name, ""));
      }
    }
    return fields;
  }

  static Setting<?> declared(String type, String name) {
    return Catalog.installed().algorithms().stream()
        .filter(algorithm -> algorithm.type().equals(type))
        .flatMap(algorithm -> algorithm.settings().stream())
        .filter(setting -> setting.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new IllegalStateException(type + " has no setting " + name));
  }

  private static Optional<Object> read(Config config, String key, Setting<?> setting) {
    Optional<?> value =
        switch (setting.kind()) {
          case TIME -> config.time(key);
          // ZooKeeper spells "derive it" as -1 or 0.
          case MILLIS, INTEGER ->
              config.integer(key).filter(number -> number > 0 || setting.defaultValue() != null);
          case FLAG -> config.flag(key);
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
