package electsim.core.api;

import electsim.core.model.InvalidSetting;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Checked values for an algorithm's settings, with the defaults filled in. */
public final class Settings {
  private final List<Setting<?>> declared;
  private final Map<String, Object> values;

  private Settings(List<Setting<?>> declared, Map<String, Object> values) {
    this.declared = declared;
    this.values = values;
  }

  /** The settings of a scenario that gives none. */
  public static Settings defaults(Algorithm algorithm) {
    Map<String, Object> values = new HashMap<>();
    for (Setting<?> setting : algorithm.settings()) {
      Object value = setting.defaultValue();
      if (value != null) {
        values.put(setting.name(), value);
      }
    }
    return new Settings(algorithm.settings(), values);
  }

  /** These settings with some values replaced, each of the Java type of its setting's kind. */
  public Settings with(Map<String, ?> changes) {
    Map<String, Object> changed = new HashMap<>(values);
    new TreeMap<String, Object>(changes)
        .forEach(
            (name, value) -> {
              declaration(name).check(value);
              changed.put(name, value);
            });
    return new Settings(declared, changed);
  }

  /** The value of a setting that has a default. */
  public <T> T get(Setting<T> setting) {
    return find(setting)
        .orElseThrow(() -> new IllegalStateException(setting.name() + " has no value"));
  }

  /** The value of a {@link Setting#version}. */
  public Release release(Setting<String> version) {
    return Release.parse(get(version)).orElseThrow();
  }

  /** The value, unless the setting has no default and was left out, or was never declared. */
  @SuppressWarnings("unchecked") // Values are checked against their setting's kind.
  public <T> Optional<T> find(Setting<T> setting) {
    return Optional.ofNullable((T) values.get(setting.name()));
  }

  private Setting<?> declaration(String name) {
    return declared.stream()
        .filter(setting -> setting.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new InvalidSetting(name, "is not a setting of this algorithm"));
  }
}
