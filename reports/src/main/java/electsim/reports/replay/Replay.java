package electsim.reports.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import electsim.core.result.Outage;
import electsim.core.result.Trial;
import electsim.reports.trace.TrialRef;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;

/**
 * A trial, recorded for the player.
 *
 * @param name what the picker calls it
 * @param data gzipped JSON in Base64, so that no text in it can be taken for markup
 * @param outages the numbers of those that it shows, if its page has others of the same trial
 */
public record Replay(String name, String data, List<Integer> outages) {
  /** Room for this many election messages is about the most that a browser draws smoothly. */
  static final int FULL_ROOM = 30_000;

  private static final int MOST_NEIGHBOURS = 20;

  /** Each neighbour runs the trial again, and all of them together may take so many events. */
  private static final long NEIGHBOURS_EVENTS = 5_000_000;

  /**
   * Records a trial in as much detail as a page of its own can hold. If that cuts it to a window,
   * the nearest of the outages that are left out follow, each with a window of its own.
   */
  public static List<Replay> of(TrialRef source, Trial trial, Focus focus) {
    Recording main = Recorder.record(source, trial, focus, FULL_ROOM);
    List<Replay> replays = new ArrayList<>(List.of(numbered(source.title(), main)));
    List<Outage> all = trial.outages();
    long focusNanos = main.window().focusFromNanos();
    boolean chosen = focus instanceof Focus.Span;
    IntStream.range(0, chosen ? 0 : all.size())
        .filter(index -> !main.window().overlaps(all.get(index)))
        .boxed()
        .sorted(Comparator.comparingLong(i -> Math.abs(all.get(i).startNanos() - focusNanos)))
        .limit(Math.min(MOST_NEIGHBOURS, NEIGHBOURS_EVENTS / Math.max(1, trial.events())))
        .sorted()
        .forEach(
            index -> {
              Recording near =
                  Recorder.record(source, trial, new Focus.NthOutage(index), FULL_ROOM / 10);
              replays.add(numbered(source.title() + ", outage " + (index + 1), near));
            });
    return replays;
  }

  /** Runs and records a trial, for a page that can ask for any other part of it. */
  public static Replay alone(TrialRef source, Focus focus) {
    return of(source.title(), source, source.run(), focus, FULL_ROOM);
  }

  /** One of a report's, which may be of any trial. */
  static Replay of(String name, TrialRef source, Trial trial, Focus focus, int room) {
    return new Replay(name, encode(Recorder.record(source, trial, focus, room)), List.of());
  }

  private static Replay numbered(String name, Recording recording) {
    List<Outage> all = recording.trial().outages();
    List<Integer> numbers =
        IntStream.rangeClosed(1, all.size())
            .filter(n -> recording.shows(all.get(n - 1)))
            .boxed()
            .toList();
    return new Replay(name, encode(recording), numbers);
  }

  private static String encode(Recording recording) {
    String json = RecordingJson.of(recording).toString();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream gzip = new GZIPOutputStream(bytes)) {
      gzip.write(json.getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Base64.getEncoder().encodeToString(bytes.toByteArray());
  }
}
