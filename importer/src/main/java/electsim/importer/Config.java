package electsim.importer;

import electsim.core.api.Release;
import electsim.core.model.Time;
import electsim.scenarios.input.BadInput;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The settings of one file or process, under the real system's own keys. A value is checked only
 * when it is asked for, so that a placeholder for a data folder does no harm.
 */
final class Config {
  private static final int MAX_KEYS = 1000;
  private static final Pattern PLACEHOLDER =
      Pattern.compile("\\$[{(]?\\w+[})]?|\\{\\{[^}]{0,80}}*|<%|<[\\w .-]{1,80}>|%[Hmi]\\b");
  private static final Pattern TIME = Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9})?)\\h*(ms|s|m|h)");
  private static final Pattern CREDENTIALS = Pattern.compile("://(?:(?!://).){0,500}@");

  private final GivenFile file;
  private final String source;
  private final Warnings warnings;
  private final Map<String, String> values = new LinkedHashMap<>();
  private final Set<String> overwritten = new HashSet<>();

  Config(GivenFile file, String source, Warnings warnings) {
    this.file = file;
    this.source = source;
    this.warnings = warnings;
  }

  GivenFile file() {
    return file;
  }

  /** The file's name and, if it describes several processes, which one this is. */
  String source() {
    return source;
  }

  void put(String key, String value) {
    String clean = CREDENTIALS.matcher(value.strip()).replaceAll("://");
    String earlier = values.put(key, clean);
    if (earlier != null && !earlier.equals(clean)) {
      overwritten.add(key);
    }
  }

  List<String> keys() {
    return List.copyOf(values.keySet());
  }

  boolean hasAny(String... keys) {
    return Arrays.stream(keys).anyMatch(key -> !values.getOrDefault(key, "").isEmpty());
  }

  /** A value that the import can do without: empty if it is a placeholder. */
  Optional<String> hint(String key) {
    return Optional.ofNullable(values.get(key))
        .filter(value -> !value.isEmpty() && !PLACEHOLDER.matcher(value).find());
  }

  /** The value under the first of a setting's keys that has one. */
  Optional<String> text(String... keys) {
    refuseMisspellings(List.of(keys));
    for (String key : keys) {
      String value = values.getOrDefault(key, "");
      Matcher placeholder = PLACEHOLDER.matcher(key + " " + value);
      if (placeholder.find()) {
        throw bad(
            key
                + " holds an unfilled placeholder, "
                + placeholder.group()
                + "; give the file as it is on the server, or fill the value in");
      }
      if (overwritten.contains(key)) {
        warnings.add(source + " sets " + key + " more than once; the last value is taken");
      }
      if (!value.isEmpty()) {
        return Optional.of(value);
      }
    }
    return Optional.empty();
  }

  /** Whether the writer or the server is to be believed about such a key, nobody can tell. */
  private void refuseMisspellings(List<String> keys) {
    if (values.size() > MAX_KEYS) {
      throw bad("has more than the limit of " + MAX_KEYS + " settings");
    }
    String wanted = letters(keys.get(0));
    for (String key : values.keySet()) {
      if (key.endsWith("." + keys.get(0))) {
        throw bad(
            keys.get(0)
                + " is under another key, as "
                + key
                + ", where the server does not look"
                + " for it; give the server's own file, or move it to the top level");
      }
      if (!keys.contains(key) && letters(key).equals(wanted)) {
        throw bad(
            key
                + " is not how "
                + keys.get(0)
                + " is spelled, so the server may be ignoring it;"
                + " correct it or remove it");
      }
    }
  }

  private static String letters(String key) {
    return key.toLowerCase(Locale.ROOT).replace("-", "").replace("_", "").replace(".", "");
  }

  Optional<Integer> integer(String key) {
    return text(key)
        .map(
            value -> {
              if (!value.matches("[-+]?\\d{1,9}")) {
                throw notA(key, value, "a whole number without a unit");
              }
              return Integer.valueOf(value);
            });
  }

  Optional<Boolean> flag(String key) {
    return text(key)
        .map(
            value ->
                switch (value.toLowerCase(Locale.ROOT)) {
                  case "true", "t", "yes", "on", "1" -> true;
                  case "false", "f", "no", "off", "0" -> false;
                  default -> throw notA(key, value, "true or false");
                });
  }

  /** A time with a unit, respelled so that 60s and 1m are equal. */
  Optional<String> time(String... keys) {
    return text(keys)
        .map(
            value -> {
              Matcher parts = TIME.matcher(value.toLowerCase(Locale.ROOT));
              if (!parts.matches()) {
                throw notA(keys[0], value, "a time with a unit, such as 500ms, 30s or 1m");
              }
              long unit =
                  switch (parts.group(2)) {
                    case "ms" -> Time.MILLISECOND;
                    case "s" -> Time.SECOND;
                    case "m" -> Time.MINUTE;
                    default -> Time.HOUR;
                  };
              return Time.format(Math.round(Double.parseDouble(parts.group(1)) * unit));
            });
  }

  BadInput notA(String key, String value, String expected) {
    // The first word only: a broken quote or line end can pull later settings into a value.
    String shown = value.replaceFirst("(?s)(?<=^.{20}).+|\\s.*[=:].*", "...");
    return bad(key + " is \"" + shown + "\", which is not " + expected);
  }

  BadInput bad(String problem) {
    return BadInput.at(source, 0, problem);
  }

  /** The version in the tag of a container's image. */
  Optional<Release> imageRelease() {
    return hint(Launch.IMAGE)
        .map(image -> image.replaceFirst("@.*", ""))
        .flatMap(image -> Release.parse(image.substring(image.lastIndexOf(':') + 1)));
  }
}
