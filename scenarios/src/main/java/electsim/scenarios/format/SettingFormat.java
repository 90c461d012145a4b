package electsim.scenarios.format;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import electsim.core.api.Setting;
import electsim.core.model.Distribution;
import electsim.core.model.InvalidSetting;
import electsim.core.model.Time;
import electsim.scenarios.input.Change;
import electsim.scenarios.input.Json;
import electsim.scenarios.input.Key;
import electsim.scenarios.input.Scalars;
import electsim.scenarios.input.Shape;
import electsim.scenarios.input.Units;
import electsim.scenarios.input.Value;

/** Reads and writes an algorithm's setting, as its declaration says. */
public final class SettingFormat implements Shape<Object> {
  private final Setting<?> setting;
  private final Shape<?> kind;

  private SettingFormat(Setting<?> setting) {
    this.setting = setting;
    this.kind =
        switch (setting.kind()) {
          case TIME -> Units.TIME;
          case MILLIS -> Units.MILLIS;
          case DISTRIBUTION -> DistributionFormat.SHAPE;
          case INTEGER -> Scalars.whole((int) setting.min(), (int) setting.max());
          case NUMBER -> Scalars.NUMBER;
          case BYTES -> Units.BYTES;
          case FLAG -> Scalars.FLAG;
          case TEXT, RELEASE -> Scalars.TEXT_OR_NUMBER;
          case CHOICE -> Scalars.choice(setting.choices());
        };
  }

  static Key<Object> key(Setting<?> setting) {
    Object fallback = setting.defaultValue();
    return new Key<>(
        setting.name(),
        new SettingFormat(setting),
        false,
        fallback == null ? null : write(setting, fallback),
        setting.description());
  }

  /** Spells a value, which is of the Java type of the setting's kind, as a scenario would. */
  public static JsonNode write(Setting<?> setting, Object value) {
    return Json.tree(
        switch (setting.kind()) {
          case TIME -> Time.format((Long) value);
          case MILLIS -> millis((Long) value);
          case DISTRIBUTION -> DistributionFormat.write((Distribution) value);
          case BYTES -> Units.formatBytes((Long) value);
          case CHOICE -> choice((String) value);
          case INTEGER, NUMBER, FLAG, TEXT, RELEASE -> value;
        });
  }

  private static JsonNode millis(long nanos) {
    return Scalars.literal(
        nanos > 0 && nanos % Time.MILLISECOND == 0
            ? Long.toString(nanos / Time.MILLISECOND)
            : Time.format(nanos));
  }

  private static Object choice(String word) {
    JsonNode literal = Scalars.literal(word);
    return literal.isBoolean() ? literal : word;
  }

  @Override
  public Object read(Value value) {
    Object read = kind.read(value);
    if (setting.kind() == Setting.Kind.INTEGER) {
      read = ((Long) read).intValue();
    }
    try {
      setting.check(read);
    } catch (InvalidSetting invalid) {
      throw value.error(invalid.problem());
    }
    return read;
  }

  @Override
  public Value change(Value value, String path, Change change) {
    return kind.change(value, path, change);
  }

  @Override
  public ObjectNode schema() {
    return kind.schema();
  }
}
