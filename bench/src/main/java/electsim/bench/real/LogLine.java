package electsim.bench.real;

import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.regex.Pattern;

/** One message of a server's log, with the server's own time stamp. */
record LogLine(int server, Instant time, String message) {
  boolean says(Pattern phrase) {
    return phrase.matcher(message).find();
  }

  /** A stamp is cut to whole milliseconds, so the middle of its millisecond is the best guess. */
  String millisSince(Instant start) {
    return millis(start, time.plusNanos(500_000));
  }

  static String millis(Instant start, Instant end) {
    return String.format(Locale.ROOT, "%.1f", Duration.between(start, end).toNanos() / 1e6);
  }
}
