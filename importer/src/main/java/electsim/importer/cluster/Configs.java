package electsim.importer.cluster;

import electsim.importer.wrapping.Config;
import electsim.importer.wrapping.Warnings;
import electsim.scenarios.input.BadInput;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The settings of a cluster's members, which must agree.
 *
 * @param isWhole true of a member's whole configuration, where a missing key means the default;
 *     false of a part, such as a list of servers or a systemd drop-in, that adds to all members
 */
public record Configs(List<Config> all, Predicate<Config> isWhole) {

  /** A value, and a comment on where it was read, if it was. */
  public record Agreed<T>(T value, Optional<String> origin) {
    public boolean isSet() {
      return origin.isPresent();
    }

    public Piece field(String key, String otherwise) {
      return Piece.value(key, value, origin.orElse(Piece.assumed(otherwise)));
    }
  }

  /** The value that all members have, which is {@code absent} if no file gives one. */
  public <T> Agreed<T> agreed(String key, Function<Config, Optional<T>> reader, T absent) {
    List<Config> setters = all.stream().filter(config -> reader.apply(config).isPresent()).toList();
    if (setters.isEmpty()) {
      return new Agreed<>(absent, Optional.empty());
    }
    Config first = setters.get(0);
    T value = reader.apply(first).orElseThrow();
    boolean sharedByAPart = !setters.stream().allMatch(isWhole);
    for (Config other : all) {
      Optional<T> own = reader.apply(other);
      boolean counts = own.isPresent() || (isWhole.test(other) && !sharedByAPart);
      if (counts && !own.orElse(absent).equals(value)) {
        throw disagreement(key, first, value, other, own.map(Object::toString).orElse("not set"));
      }
    }
    return new Agreed<>(
        value,
        first
            .assumption(key)
            .map(Piece::assumed)
            .or(() -> Optional.of(Piece.read(first.source()))));
  }

  public Agreed<Integer> integer(String key, int absent) {
    return agreed(key, config -> config.integer(key), absent);
  }

  /** Refuses members whose names for their cluster differ. A name may be a placeholder. */
  public void requireOneCluster(String key) {
    new Configs(all, config -> false)
        .agreed(key, config -> config.hint(key).filter(name -> name.matches("[\\w.-]{1,80}")), "");
  }

  public boolean anyHas(String... keys) {
    return all.stream().anyMatch(config -> config.hasAny(keys));
  }

  /**
   * Names the keys that bear on elections and are not modelled, for those that are set.
   *
   * @param pattern matches such a key, or {@code key=value} if only that value matters
   */
  public void warnOfUnmodelled(Pattern pattern, Collection<String> modelled, Warnings warnings) {
    for (Config config : all) {
      for (String key : config.keys(Pattern.compile("[\\w.-]{1,100}"))) {
        String setting = key + "=" + config.hint(key).orElse("").toLowerCase(Locale.ROOT);
        if (!modelled.contains(key)
            && Stream.of(key, setting).anyMatch(pattern.asMatchPredicate())) {
          warnings.add(key + " is set, but is not modelled");
        }
      }
    }
  }

  public static BadInput disagreement(
      String what, Config one, Object value, Config other, Object own) {
    return new BadInput(
        "members disagree on %s: %s in %s, but %s in %s. Make them agree, or import one of them"
            .formatted(what, value, one.source(), own, other.source()));
  }
}
