package electsim.bench.real;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads one cut from what all the servers logged, from its start until they agreed again. */
record CutStory(Phrases phrases, int oldLeader, int newLeader, Cut.Span cut, List<LogLine> log) {
  /** How a system's log says that a server does each thing. */
  record Phrases(Pattern stands, Pattern wins, Pattern serves, Pattern follows, Pattern resigns) {}

  /** A cell is empty if its event did not happen. */
  Map<String, Object> columns() {
    Map<String, Object> row = new LinkedHashMap<>();
    row.put("old_leader", oldLeader);
    row.put("new_leader", newLeader);
    row.put("first_campaign_ms", sinceCut(lines(phrases.stands).filter(line -> !isOld(line))));
    row.put("elected_ms", sinceCut(lines(phrases.wins)));
    row.put("serving_ms", sinceCut(lines(phrases.serves)));
    row.put("old_steps_down_ms", sinceCut(lines(phrases.resigns).filter(this::isOld)));
    row.put("heal_to_elected_ms", sinceHeal(lines(phrases.wins)));
    row.put("heal_to_old_follows_ms", sinceHeal(lines(phrases.follows).filter(this::isOld)));
    row.put("heal_to_all_follow_ms", sinceHeal(lines(phrases.follows)));
    row.put("wins", lines(phrases.wins).count());
    row.put("wins_while_cut", lines(phrases.wins).filter(line -> !isAfterHeal(line)).count());
    row.put("campaigns", lines(phrases.stands).count());
    row.put("fault_lasted_ms", LogLine.millis(cut.start(), cut.heal()));
    return row;
  }

  private Stream<LogLine> lines(Pattern phrase) {
    return log.stream().filter(line -> line.says(phrase));
  }

  private boolean isOld(LogLine line) {
    return line.server() == oldLeader;
  }

  private boolean isAfterHeal(LogLine line) {
    return line.time().toEpochMilli() >= cut.heal().toEpochMilli();
  }

  /** The time to the first of the lines. */
  private String sinceCut(Stream<LogLine> lines) {
    return cell(cut.start(), lines.findFirst());
  }

  /** The time to the last of the lines. */
  private String sinceHeal(Stream<LogLine> lines) {
    return cell(cut.heal(), lines.filter(this::isAfterHeal).reduce((earlier, later) -> later));
  }

  private static String cell(Instant start, Optional<LogLine> line) {
    return line.map(found -> found.millisSince(start)).orElse("");
  }
}
