package electsim.bench.real;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads one failover from what the survivors logged after the fault. Voters have the low ids. */
record ZooKeeperFailover(int oldLeader, int voters, Instant fault, List<LogLine> log) {
  private static final String STATE = "Peer state changed: ";

  static final CutStory.Phrases PHRASES =
      new CutStory.Phrases(
          Pattern.compile("^New election\\."),
          Pattern.compile("^LEADING$"),
          Pattern.compile(STATE + "leading - broadcast"),
          Pattern.compile(STATE + "following - broadcast"),
          Pattern.compile("^Shutdown called|" + STATE + "looking"));

  /** Each server's latest state, such as {@code following - broadcast}. */
  static Map<Integer, LogLine> states(List<LogLine> log) {
    Map<Integer, LogLine> states = new LinkedHashMap<>();
    for (LogLine line : log) {
      if (line.message().startsWith(STATE)) {
        states.put(line.server(), line);
      }
    }
    return states;
  }

  static boolean allServe(List<LogLine> log, int servers) {
    Collection<LogLine> states = states(log).values();
    return states.stream().filter(state -> state.message().endsWith("broadcast")).count() == servers
        && states.stream().filter(state -> state.says(PHRASES.serves())).count() == 1;
  }

  /** The line with which the present leader began to serve. */
  static LogLine leaderServing(List<LogLine> log) {
    return states(log).values().stream()
        .filter(state -> state.says(PHRASES.serves()))
        .findFirst()
        .orElseThrow();
  }

  Map<String, Object> columns() {
    LogLine serving = leaderServing(log);
    int winner = serving.server();
    List<LogLine> elections = byVoters("New election\\.");
    List<LogLine> notifications =
        byVoters("Notification: ").stream().filter(line -> sender(line) <= voters).toList();
    List<LogLine> states = List.copyOf(states(log).values());

    Map<String, Object> row = new LinkedHashMap<>();
    // A failover that never ends stops the run, so a row is always "ok".
    row.put("outcome", "ok");
    row.put("old_leader", oldLeader);
    row.put("new_leader", winner);
    row.put("first_detect_ms", first(byVoters("Exception when following the leader")));
    row.put("first_looking_ms", first(elections));
    row.put("last_looking_ms", last(firstOfEachServer(elections)));
    row.put("leading_ms", last(of(winner, byVoters("LEADING$"))));
    row.put("broadcast_ms", millis(serving));
    row.put("all_voters_serving_ms", last(states.stream().filter(this::isVoter).toList()));
    List<LogLine> observers = states.stream().filter(state -> !isVoter(state)).toList();
    row.put("all_observers_serving_ms", observers.isEmpty() ? "" : last(observers));
    row.put(
        "zxids_equal",
        firstOfEachServer(elections).stream().map(line -> after("zxid=", line)).distinct().count()
            == 1);
    row.put("notifications", notifications.size());
    row.put("notifications_new_leader", of(winner, notifications).size());
    row.put(
        "max_elections",
        Collections.max(
            elections.stream().collect(groupingBy(LogLine::server, counting())).values()));
    row.put("notification_timeouts", byVoters("Notification time out").size());
    row.put("connect_retries", byVoters("Unexpected exception, .*tries=").size());
    row.put(
        "sync_modes",
        byVoters(STATE + "following - synchronization - ").stream()
            .map(line -> after("synchronization - ", line))
            .collect(joining("+")));
    return row;
  }

  private List<LogLine> byVoters(String start) {
    Pattern pattern = Pattern.compile(start);
    return log.stream()
        .filter(line -> isVoter(line) && pattern.matcher(line.message()).lookingAt())
        .toList();
  }

  private boolean isVoter(LogLine line) {
    return line.server() <= voters;
  }

  private static int sender(LogLine notification) {
    String rest = after("n.sid:", notification);
    return Integer.parseInt(rest.substring(0, rest.indexOf(',')));
  }

  private static String after(String marker, LogLine line) {
    return line.message().substring(line.message().indexOf(marker) + marker.length());
  }

  private static List<LogLine> of(int server, List<LogLine> lines) {
    return lines.stream().filter(line -> line.server() == server).toList();
  }

  private static List<LogLine> firstOfEachServer(List<LogLine> lines) {
    Map<Integer, LogLine> firsts = new LinkedHashMap<>();
    lines.forEach(line -> firsts.putIfAbsent(line.server(), line));
    return List.copyOf(firsts.values());
  }

  private long first(List<LogLine> lines) {
    return lines.stream().mapToLong(this::millis).min().orElseThrow();
  }

  private long last(List<LogLine> lines) {
    return lines.stream().mapToLong(this::millis).max().orElseThrow();
  }

  private long millis(LogLine line) {
    return line.time().toEpochMilli() - fault.toEpochMilli();
  }
}
