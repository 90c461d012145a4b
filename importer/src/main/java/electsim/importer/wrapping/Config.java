package electsim.importer.wrapping;

import electsim.core.model.Time;
import electsim.scenarios.input.BadInput;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The settings of one file or process, under the real system's own keys. A value is checked only
 * when it is asked for, so that a placeholder for a data folder does no harm.
 */
public final class Config {
  private static final int MAX_KEYS = 1000;
  private static final Pattern TIME = Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9})?)\\h*(ms|s|m|h|d)");
  private static final Pattern CREDENTIALS = Pattern.compile("://(?:(?!://).){0,500}@");

  private final GivenFile file;
  private final String source;
  private final Wrapping wrapping;
  private final Optional<Launch> launch;
  private final Warnings warnings;

  /** Every value that a key has been given; the last counts. */
  private final Map<String, List<String>> values = new LinkedHashMap<>();

  private final Set<String> repeated = new HashSet<>();
  private final Map<String, String> assumptions = new HashMap<>();

  public Config(GivenFile file, Wrapping wrapping, Warnings warnings) {
    this(file, file.name(), wrapping, Optional.empty(), warnings);
  }

  /** Those of a process, so far only what the files that it reads have given it. */
  public Config(Launch launch, List<Config> files, Warnings warnings) {
    this(
        files.size() == 1 ? files.get(0).file : launch.file(),
        files.size() == 1 ? files.get(0).source + " with " + launch.source() : launch.source(),
        Wrapping.SHELL,
        Optional.of(launch),
        warnings);
    files.forEach(this::override);
  }

  private Config(
      GivenFile file,
      String source,
      Wrapping wrapping,
      Optional<Launch> launch,
      Warnings warnings) {
    this.file = file;
    this.source = source;
    this.wrapping = wrapping;
    this.launch = launch;
    this.warnings = warnings;
  }

  public GivenFile file() {
    return file;
  }

  /** The file's name and, if it describes several processes, which one this is. */
  public String source() {
    return source;
  }

  /** Whether these are the settings of a file in one of the syntaxes, and not of a process. */
  public boolean isIn(Wrapping... syntaxes) {
    return List.of(syntaxes).contains(wrapping);
  }

  public Optional<Launch> launch() {
    return launch;
  }

  public Optional<Image> image() {
    return launch.flatMap(Launch::image);
  }

  /** The names by which a container is known on its network. */
  public List<String> hosts() {
    return launch.map(Launch::hosts).orElse(List.of());
  }

  /** Sets a key, and takes note if that undoes another value. */
  public void put(String key, String value) {
    String earlier = last(key);
    override(key, value);
    if (!earlier.isEmpty() && !earlier.equals(last(key))) {
      repeated.add(key);
    }
  }

  /** Sets a key that is meant to outrank an earlier one, as a flag does a file. */
  public void override(String key, String value) {
    values
        .computeIfAbsent(key, unseen -> new ArrayList<>())
        .add(CREDENTIALS.matcher(value.strip()).replaceAll("://"));
  }

  public void override(Config other) {
    other.values.forEach((key, all) -> all.forEach(value -> override(key, value)));
    repeated.addAll(other.repeated);
    assumptions.putAll(other.assumptions);
  }

  /** Adds the settings of a text that a variable or a flag holds. */
  public void include(GivenFile text) {
    Unwrapped.settings(text, warnings).forEach(this::override);
  }

  public void rename(String key, String other) {
    all(key).forEach(value -> override(other, value));
    values.remove(key);
  }

  /** Gives a key that is not set the value that an image does. */
  public void assume(String key, String value, String reason) {
    if (!hasAny(key)) {
      override(key, value);
      assumptions.put(key, reason);
    }
  }

  /** Why a key has its value, if no file gave it. */
  public Optional<String> assumption(String key) {
    return Optional.ofNullable(assumptions.get(key));
  }

  /** Fills in <code>${NAME}</code> from a process's variables, as some servers do. */
  public void expand(Map<String, String> environment) {
    Variables variables = new Variables(file, environment);
    values.values().forEach(all -> all.replaceAll(variables::inShell));
  }

  public List<String> keys() {
    return List.copyOf(values.keySet());
  }

  /** The keys with a value that the whole of a pattern matches. */
  public List<String> keys(Pattern pattern) {
    return keys().stream().filter(pattern.asMatchPredicate()).filter(this::hasAny).toList();
  }

  public boolean hasAny(String... keys) {
    return Arrays.stream(keys).anyMatch(key -> !last(key).isEmpty());
  }

  private String last(String key) {
    List<String> all = values.getOrDefault(key, List.of(""));
    return all.get(all.size() - 1);
  }

  /** A value that the import can do without: empty if it is a placeholder. */
  public Optional<String> hint(String key) {
    return Optional.of(Placeholders.byDefault(last(key))).filter(Config::isFilled);
  }

  public static boolean isFilled(String value) {
    return !value.isEmpty() && Placeholders.firstIn(value).isEmpty();
  }

  /** Each value that a key which may be repeated was given, placeholders and all. */
  public List<String> all(String key) {
    return values.getOrDefault(key, List.of()).stream().filter(each -> !each.isEmpty()).toList();
  }

  /** The value under the first of a setting's keys that has one. */
  public Optional<String> text(String... keys) {
    refuseMisspellings(List.of(keys));
    for (String key : keys) {
      String value = Placeholders.byDefault(last(key));
      Optional<String> placeholder = Placeholders.firstIn(key + " " + value);
      if (placeholder.isPresent()) {
        throw new Unreadable(
            file,
            key
                + " holds an unfilled placeholder, "
                + placeholder.get()
                + "; give the file as it is on the server, or fill the value in");
      }
      if (!value.equals(last(key))) {
        warnings.add(source + " takes " + key + " from a variable, whose default is taken");
      }
      if (repeated.contains(key)) {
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
    String wanted = keys.get(0);
    if (wanted.matches("[a-z]+")) {
      return; // A plain word, such as name, means many things in many places.
    }
    for (String key : values.keySet()) {
      if (keys.contains(key)) {
        continue;
      }
      if (key.endsWith("." + wanted)) {
        throw bad(
            "%s is under another key, as %s, where the server does not look for it; give the server's own file, or move it to the top level"
                .formatted(wanted, key));
      }
      boolean outsideItsBlock = key.contains("_") && wanted.endsWith("." + key);
      if (outsideItsBlock || letters(key).equals(letters(wanted))) {
        throw bad(
            "%s is not how %s is spelled, so the server may be ignoring it; correct it or remove it"
                .formatted(key, wanted));
      }
    }
  }

  private static String letters(String key) {
    return key.toLowerCase(Locale.ROOT).replace("-", "").replace("_", "").replace(".", "");
  }

  /** The value, which must match the pattern; {@code expected} says the same in words. */
  public Optional<String> matching(String pattern, String expected, String... keys) {
    Optional<String> value = text(keys);
    if (value.isPresent() && !value.get().matches(pattern)) {
      throw notA(keys[0], value.get(), expected);
    }
    return value;
  }

  public Optional<Integer> integer(String... keys) {
    return matching("[-+]?\\d{1,9}", "a whole number without a unit, quotes or a comment", keys)
        .map(Integer::valueOf);
  }

  public Optional<BigDecimal> number(String... keys) {
    return matching("[-+]?\\d{0,9}\\.?\\d{1,9}", "a number", keys).map(BigDecimal::new);
  }

  public Optional<Boolean> flag(String... keys) {
    return matching("(?i)true|t|yes|on|1|false|f|no|off|0", "true or false", keys)
        .map(value -> value.matches("(?i)true|t|yes|on|1"));
  }

  /** A time such as 30s or 1m30s, respelled so that 60s and 1m are equal. */
  public Optional<String> time(String... keys) {
    return matching("(?i)(" + TIME + "){1,5}", "a time with a unit, such as 500ms, 30s or 1m", keys)
        .map(value -> TIME.matcher(value.toLowerCase(Locale.ROOT)).results())
        .map(parts -> Time.format(Math.round(parts.mapToDouble(Config::nanos).sum())));
  }

  private static double nanos(MatchResult time) {
    long unit =
        switch (time.group(2)) {
          case "ms" -> Time.MILLISECOND;
          case "s" -> Time.SECOND;
          case "m" -> Time.MINUTE;
          case "h" -> Time.HOUR;
          default -> 24 * Time.HOUR;
        };
    return Double.parseDouble(time.group(1)) * (double) unit;
  }

  public BadInput notA(String key, String value, String expected) {
    // The first word only: a broken quote or line end can pull later settings into a value.
    String shown = value.replaceFirst("(?s)(?<=^.{20}).+|\\s.*[=:].*", "...");
    return bad(key + " is \"" + shown + "\", which is not " + expected);
  }

  public BadInput bad(String problem) {
    return BadInput.at(source, 0, problem);
  }

  public void warn(String remark) {
    warnings.add(source + ": " + remark);
  }
}
