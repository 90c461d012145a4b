package electsim.reports.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import electsim.core.result.Trial;
import electsim.reports.trace.TrialRef;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.zip.GZIPOutputStream;

/**
 * A trial, recorded for the player.
 *
 * @param name what the picker calls it
 * @param data gzipped JSON in Base64, so that no text in it can be taken for markup
 */
public record Replay(String name, String data) {
  /** Room for this many election messages is about the most that a browser draws smoothly. */
  static final int FULL_ROOM = 30_000;

  /** Records a trial in as much detail as a page of its own can hold. */
  public static Replay of(TrialRef source, Trial trial, Focus focus) {
    return of(source.title(), source, trial, focus, FULL_ROOM);
  }

  static Replay of(String name, TrialRef source, Trial trial, Focus focus, int room) {
    String json = RecordingJson.of(Recorder.record(source, trial, focus, room)).toString();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream gzip = new GZIPOutputStream(bytes)) {
      gzip.write(json.getBytes(UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Replay(name, Base64.getEncoder().encodeToString(bytes.toByteArray()));
  }
}
