package electsim.importer;

import electsim.scenarios.input.BadInput;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * All that was given about one cluster, which must agree.
 *
 * @param isWhole true of a member's whole configuration, where a missing key means the default;
 *     false of a part, such as a list of servers or a systemd drop-in, that adds to all members
 */
record Configs(List<Config> all, Predicate<Config> isWhole) {

  /** A value, and the file that it was read from, if any was. */
  record Agreed<T>(T value, Optional<String> source) {
    Piece field(String key, String otherwise) {
      return Piece.value(key, value, source.map(Piece::read).orElse(Piece.assumed(otherwise)));
    }
  }

  /** The value that all members have, which is {@code absent} if no file gives one. */
  <T> Agreed<T> agreed(String key, Function<Config, Optional<T>> reader, T absent) {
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
    return new Agreed<>(value, Optional.of(first.source()));
  }

  Agreed<Integer> integer(String key, int absent) {
    return agreed(key, config -> config.integer(key), absent);
  }

  boolean anyHas(String... keys) {
    return all.stream().anyMatch(config -> config.hasAny(keys));
  }

  static BadInput disagreement(String what, Config one, Object value, Config other, Object own) {
    return new BadInput(
        "members disagree on %s: %s in %s, but %s in %s. Make them agree, or import one of them"
            .formatted(what, value, one.source(), own, other.source()));
  }
}
