package electsim.bench.real;

import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads one failover from what the survivors logged after the fault. */
record EtcdFailover(LogLine oldWin, Instant fault, List<LogLine> log) {
  private static final Pattern WON = Pattern.compile("became leader at term");
  private static final Pattern PRE_CAMPAIGN = Pattern.compile("became pre-candidate at term");
  private static final Pattern CAMPAIGN = Pattern.compile("became candidate at term");
  private static final Pattern ANY_CAMPAIGN = Pattern.compile("became (pre-)?candidate at term");
  private static final Pattern LEASE = Pattern.compile("lease is not expired");
  private static final Pattern FOLLOWER = Pattern.compile("became follower at term");
  private static final Pattern LOST = Pattern.compile("lost leader");
  private static final Pattern VIEW = Pattern.compile("^raft\\.node: \\w+ \\w+ leader");

  static final CutStory.Phrases PHRASES =
      new CutStory.Phrases(
          ANY_CAMPAIGN,
          WON,
          WON,
          Pattern.compile("^raft\\.node: \\w+ (elected|changed) leader"),
          FOLLOWER);

  /** The line with which the leader won, once every one of the servers follows it. */
  static Optional<LogLine> agreedWin(List<LogLine> log, int servers) {
    return matching(WON, log).stream()
        .reduce((earlier, later) -> later)
        .filter(win -> followersOf(win, log).size() == servers);
  }

  /** The latest word on the leader from each server that follows this one, the leader included. */
  private static List<LogLine> followersOf(LogLine win, List<LogLine> log) {
    Map<Integer, LogLine> views = new LinkedHashMap<>();
    for (LogLine line : log) {
      if (line.says(VIEW)) {
        views.put(line.server(), line);
      } else if (line.says(FOLLOWER)) {
        // If its own leader wins again, a follower logs only the new term.
        views.computeIfPresent(line.server(), (server, view) -> view.says(LOST) ? view : line);
      }
    }
    return views.values().stream()
        .filter(view -> !view.says(LOST) && term(view) == term(win))
        .toList();
  }

  static long term(LogLine line) {
    return Long.parseLong(line.message().substring(line.message().lastIndexOf(' ') + 1));
  }

  Map<String, Object> columns(LogLine win) {
    List<LogLine> untilWin = log.stream().filter(line -> !line.time().isAfter(win.time())).toList();
    LogLine firstCampaign = matching(ANY_CAMPAIGN, log).get(0);
    LogLine allKnow = Collections.max(followersOf(win, log), Comparator.comparing(LogLine::time));

    Map<String, Object> row = new LinkedHashMap<>();
    row.put("killed", oldWin.server());
    row.put("first_campaigner", firstCampaign.server());
    row.put("winner", win.server());
    row.put("first_campaign_ms", firstCampaign.millisSince(fault));
    row.put("first_real_campaign_ms", matching(CAMPAIGN, log).get(0).millisSince(fault));
    row.put("leader_elected_ms", win.millisSince(fault));
    row.put("all_know_ms", allKnow.millisSince(fault));
    row.put("terms_consumed", term(win) - term(oldWin));
    row.put("pre_campaigns", matching(PRE_CAMPAIGN, untilWin).size());
    row.put("campaigns", matching(CAMPAIGN, untilWin).size());
    row.put("lease_ignored", matching(LEASE, untilWin).size());
    return row;
  }

  private static List<LogLine> matching(Pattern pattern, List<LogLine> log) {
    return log.stream().filter(line -> line.says(pattern)).toList();
  }
}
