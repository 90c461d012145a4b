package electsim.scenarios.input;

import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * An override from a variant, a sweep or the command line.
 *
 * @param path keys and list positions joined by dots
 * @param warnings hears of what the change left alone
 */
public record Change(String path, Value value, Consumer<String> warnings) {
  /** The longest of the keys with which a path starts. A key may itself hold dots. */
  public static Optional<String> firstKey(String path, Collection<String> keys) {
    return keys.stream()
        .filter(key -> path.equals(key) || path.startsWith(key + "."))
        .max(Comparator.comparingInt(String::length));
  }

  /** A path up to its first dot. */
  public static String firstStep(String path) {
    int dot = path.indexOf('.');
    return dot < 0 ? path : path.substring(0, dot);
  }

  /** Applies this to {@code part}, which {@code key} names at the start of {@code remaining}. */
  public Value applyTo(Value part, Shape<?> shape, String remaining, String key) {
    return remaining.equals(key)
        ? value
        : shape.change(part, remaining.substring(key.length() + 1), this);
  }

  public BadInput matchesNothing(String why) {
    Origin at = value.origin();
    return BadInput.at(at.source(), at.line(), "the path \"" + path + "\" matches nothing: " + why);
  }
}
