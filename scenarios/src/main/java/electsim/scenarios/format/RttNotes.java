package electsim.scenarios.format;

import electsim.scenarios.input.BadInput;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the words around a table's numbers say of them: their unit, and whether they are round trips
 * or times one way.
 */
record RttNotes(String file, List<String> units, boolean oneWay, boolean roundTrip) {
  private static final String SYMBOL = "[nuµμm]?s(?:ecs?)?";
  private static final String WORD = "(?i:(?:nano|micro|milli)?seconds)";
  private static final String UNIT = "(" + SYMBOL + "|" + WORD + ")";

  /** As in "(us)", "in seconds" and "unit: s", but not "site(s)", "in US" or "for 60 seconds". */
  private static final Pattern IN_PROSE =
      Pattern.compile(
          "(?:(?<![\\p{L}])[(\\[]|(?i:rtt|latency|time)[(\\[]|,\\h)%1$s[)\\]]".formatted(UNIT)
              + "|\\b(?:(?i:in)\\h|(?i:units?)\\W{1,4})%s(?![\\w-])".formatted(UNIT)
              + "|(?<!\\d\\h?)\\b((?i:(?:nano|micro|milli)seconds))");

  private static final Pattern ENDING =
      Pattern.compile("(?i)(?:.*[\\s_(\\[/])?" + UNIT + "[)\\]]?");
  private static final Pattern ONE_WAY =
      Pattern.compile(
          "(?i)(one|1)[\\s_-]?way|\\bowd\\b|rtt\\h?/\\h?2|half[\\s_-](the\\h)?(rtt|round)");
  private static final Pattern ROUND_TRIP = Pattern.compile("(?i)rtt|round[\\s_-]?trip");

  /** Titles, comments and footnotes. */
  static RttNotes ofProse(String file, Collection<String> lines) {
    String text = String.join("\n", lines);
    Stream<String> units =
        IN_PROSE
            .matcher(text)
            .results()
            .flatMap(found -> IntStream.rangeClosed(1, 3).mapToObj(found::group))
            .filter(Objects::nonNull);
    return of(file, text, units);
  }

  /** The header over the times, which may end in their unit, as rtt_us does. */
  static RttNotes ofHeading(String file, String heading) {
    Matcher ending = ENDING.matcher(heading);
    return ending.matches()
        ? of(file, heading, Stream.of(ending.group(1)))
        : ofProse(file, List.of(heading));
  }

  /** The remarks in one row. */
  static RttNotes ofCells(String file, List<String> cells) {
    Stream<String> units =
        cells.stream().filter(RttNotes::isUnit).map(cell -> cell.replaceAll("[()\\[\\]]", ""));
    return of(file, String.join("\n", cells), units);
  }

  static boolean isUnit(String cell) {
    return cell.matches("[(\\[]?" + UNIT + "[)\\]]?");
  }

  /** Whether a cell only describes the time beside it, and so names no site. */
  static boolean isRemark(String cell) {
    return isUnit(cell) || ONE_WAY.matcher(cell).matches() || ROUND_TRIP.matcher(cell).matches();
  }

  private static RttNotes of(String file, String text, Stream<String> units) {
    return new RttNotes(
        file,
        units.map(RttNotes::symbol).distinct().toList(),
        ONE_WAY.matcher(text).find(),
        ROUND_TRIP.matcher(ONE_WAY.matcher(text).replaceAll("")).find());
  }

  private static String symbol(String unit) {
    String word = unit.toLowerCase(Locale.ROOT).replaceFirst("^(micro|µ|μ)", "u");
    return word.startsWith("s") ? "s" : word.charAt(0) + "s";
  }

  /**
   * These notes, with what they leave open taken from more distant ones. A distant note that is
   * clear and says otherwise is a contradiction.
   */
  RttNotes within(RttNotes outer) {
    if (!units.isEmpty() && !outer.units.isEmpty() && !outer.units.containsAll(units)) {
      return new RttNotes(
          file, Stream.concat(units.stream(), outer.units.stream()).toList(), oneWay, roundTrip);
    }
    boolean settled = oneWay != roundTrip && outer.oneWay == outer.roundTrip;
    return new RttNotes(
        file,
        units.isEmpty() ? outer.units : units,
        oneWay || (outer.oneWay && !settled),
        roundTrip || (outer.roundTrip && !settled));
  }

  /** A row's own remarks outrank all else. */
  RttNotes over(RttNotes table) {
    RttNotes direction = oneWay || roundTrip ? this : table;
    return new RttNotes(
        file, units.isEmpty() ? table.units : units, direction.oneWay, direction.roundTrip);
  }

  /** The unit of bare numbers. */
  String unit() {
    if (units.size() > 1) {
      throw BadInput.at(
          file,
          0,
          "the table speaks of both "
              + String.join(" and ", units)
              + "; leave one unit, or give each time its own");
    }
    return units.isEmpty() ? "ms" : units.get(0);
  }

  /** By how much a time is to be multiplied to make a round trip. */
  int factor() {
    if (oneWay && roundTrip) {
      throw BadInput.at(
          file,
          0,
          "the table speaks of both one-way times and round trips; leave the words that are true of its numbers");
    }
    return oneWay ? 2 : 1;
  }
}
