package electsim.reports.replay;

import electsim.core.result.Trial;
import electsim.reports.html.Block;
import electsim.reports.html.Block.Heading;
import electsim.reports.html.Block.Link;
import electsim.reports.html.Block.Markup;
import electsim.reports.html.Block.Note;
import electsim.reports.trace.TrialRef;
import electsim.scenarios.Case;
import electsim.scenarios.results.Result;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Records each result's median, worst and first violating trial for a report, within limits on the
 * page's size and on the time that it takes. Results with a violation are served first, and then
 * those with an outage that never ended.
 */
public final class Highlights {
  private static final int MAX_RESULTS = 48;
  private static final long MAX_EVENTS = 3_000_000;
  private static final int MIN_ROOM = 200;

  /** About what one election message adds to a page, with its share of the other events. */
  private static final int BYTES_PER_ROOM = 30;

  /**
   * A result, and the case that gave it.
   *
   * @param title what the picker calls it
   */
  public record Source(String title, Case subject, Result result) {}

  private record Recorded(Result result, long trial) {}

  private final List<Replay> replays = new ArrayList<>();
  private final Map<Recorded, Integer> places = new HashMap<>();
  private final int wanted;

  /** The results of which the page can run any trial when it is asked to. */
  private List<Result> live = List.of();

  private long bytesLeft;
  private long eventsLeft = MAX_EVENTS;
  private int trialsLeft;
  private boolean stale;

  private Highlights(long bytes, int trials, int wanted) {
    this.wanted = wanted;
    this.bytesLeft = bytes;
    this.trialsLeft = trials;
  }

  /** Records replays that together take at most so many bytes. */
  public static Highlights of(List<Source> sources, long bytes) {
    List<Source> chosen =
        sources.stream()
            .sorted(
                Comparator.comparing((Source source) -> !source.result().violations().any())
                    .thenComparing(source -> source.result().unfinished() == 0))
            .limit(MAX_RESULTS)
            .toList();
    Highlights highlights = new Highlights(bytes, countTrials(chosen), countTrials(sources));
    chosen.forEach(highlights::record);
    return highlights;
  }

  /** For text that has no page. */
  public static Highlights none() {
    return of(List.of(), 0);
  }

  /** Records nothing. Its links lead to "play-PLACE-TRIAL", with the result's place from 0. */
  public static Highlights live(List<Result> results) {
    Highlights highlights = none();
    highlights.live = results;
    return highlights;
  }

  Player player() {
    return new Player(List.copyOf(replays), note());
  }

  /** A report's section of replays; empty if there was nothing to record. */
  public List<Block> blocks() {
    Player player = player();
    Block body =
        replays.isEmpty()
            ? new Note(player.note())
            : new Markup(player.markup(), player.styles(), player.scripts());
    return wanted == 0 ? List.of() : List.of(new Heading("Replay"), body);
  }

  /** The way to a result's first violation, or else its worst trial, if the page has that. */
  public Optional<Link> link(Result result, boolean toViolation) {
    Result.NotableTrials notable = result.notableTrials();
    if (toViolation && notable.violation() != null) {
      return link(result, notable.violation());
    }
    return result.headline().count() == 0
        ? link(result, notable.median())
        : link(result, notable.worst(), "Replay trial " + notable.worst() + ", the worst");
  }

  /** The way to a trial, if the page has it. */
  public Optional<Link> link(Result result, long number) {
    return link(result, number, "Replay trial " + number);
  }

  private Optional<Link> link(Result result, long number, String text) {
    if (live.contains(result)) {
      return Optional.of(new Link(text, "play-" + live.indexOf(result) + "-" + number));
    }
    return Optional.ofNullable(places.get(new Recorded(result, number)))
        .map(index -> new Link(text, Player.id(index)));
  }

  private static int countTrials(List<Source> sources) {
    return sources.stream().mapToInt(source -> notable(source.result()).size()).sum();
  }

  /** The trials to show, each with what makes it notable. One trial may be all three. */
  private static Map<Long, String> notable(Result result) {
    Result.NotableTrials trials = result.notableTrials();
    Map<Long, String> reasons = new LinkedHashMap<>();
    if (trials.violation() != null) {
      reasons.put(trials.violation(), "first violation");
    }
    if (result.procedure() != null && result.procedure().stuck() > 0) {
      long stuck = result.procedure().stuckAt().get(0).firstTrial();
      reasons.merge(stuck, "stuck", (one, other) -> one + ", " + other);
    }
    if (result.headline().count() > 0) {
      reasons.merge(trials.median(), "median", (one, other) -> one + ", " + other);
      reasons.merge(trials.worst(), "worst", (one, other) -> one + ", " + other);
    } else if (reasons.isEmpty()) {
      reasons.put(trials.median(), "no outage");
    }
    return reasons;
  }

  private void record(Source source) {
    Result result = source.result();
    Map<Long, String> notable = notable(result);
    if (result.events() / result.trials() > eventsLeft || !isRepeatable(source)) {
      trialsLeft -= notable.size();
      return;
    }
    notable.forEach((number, reason) -> record(source, number, reason));
  }

  /** The worst trial tells most, since the result holds its very figure. */
  private boolean isRepeatable(Source source) {
    long worst = source.result().notableTrials().worst();
    return admits(source, new TrialRef(source.subject(), worst).run());
  }

  private boolean admits(Source source, Trial trial) {
    boolean same = StoredFigures.admit(source.result(), trial);
    stale |= !same;
    return same;
  }

  private void record(Source source, long number, String reason) {
    long share = bytesLeft / trialsLeft--;
    if (eventsLeft <= 0) {
      return;
    }
    TrialRef ref = new TrialRef(source.subject(), number);
    Trial trial = ref.run();
    eventsLeft -= trial.events();
    if (!admits(source, trial)) {
      return;
    }
    String name = source.title() + ": " + reason + " (trial " + number + ")";
    boolean violates = Long.valueOf(number).equals(source.result().notableTrials().violation());
    Focus focus = violates ? new Focus.Violation() : new Focus.LongestOutage();
    int room = (int) Math.max(MIN_ROOM, Math.min(Replay.FULL_ROOM, share / BYTES_PER_ROOM));
    Replay replay = Replay.of(name, ref, trial, focus, room);
    if (replay.data().length() > share && room > MIN_ROOM) {
      int less = (int) Math.max(MIN_ROOM, 0.8 * room * share / replay.data().length());
      replay = Replay.of(name, ref, trial, focus, less);
    }
    if (replay.data().length() <= bytesLeft) {
      bytesLeft -= replay.data().length();
      places.put(new Recorded(source.result(), number), replays.size());
      replays.add(replay);
    }
  }

  private String note() {
    String how = "“electsim trace SCENARIO --trial K --out DIR” replays any other trial.";
    if (replays.size() == wanted) {
      return how;
    }
    String why =
        stale
            ? "Some were stored by another build of electsim, and no longer run the same. "
            : "The rest would make this page too large or too slow to write. ";
    return "This page holds "
        + replays.size()
        + " of the "
        + wanted
        + " notable trials. "
        + why
        + how;
  }
}
