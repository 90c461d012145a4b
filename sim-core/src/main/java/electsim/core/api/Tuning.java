package electsim.core.api;

import electsim.core.model.Time;
import java.util.List;
import java.util.Map;

/**
 * What can be tuned in an algorithm, and the real system's rules on those values. The search picks
 * a timeout, which is the silence that a leader is allowed, and a position for each dial. The
 * algorithm turns them into settings that its real system would accept.
 */
public interface Tuning {
  /**
   * Something to choose beside the timeout, such as the number of heartbeats in one.
   *
   * @param values ascending; the search starts in the middle
   */
  record Dial(String name, List<Integer> values) {}

  /** The timeout that these settings amount to. */
  long timeoutNanos(Settings settings);

  /** The shortest timeout to try. */
  long shortestNanos();

  /** The longest timeout to try. */
  long longestNanos();

  /** What there is to choose beside the timeout. The list may be empty. */
  List<Dial> dials();

  /**
   * The legal settings nearest to a timeout, by name, with any that must change along with them.
   *
   * @param present the settings before tuning
   * @param dials one value of each of {@link #dials}
   */
  Map<String, Object> settings(Settings present, long timeoutNanos, List<Integer> dials);

  /** The rules that were kept, and what else the settings affect, a sentence each. */
  List<String> rules();

  /** What the real system's configuration file is called; empty if there is no such system. */
  default String file() {
    return "";
  }

  /** The lines of that file for settings that {@link #settings} had a part in. */
  default List<String> lines(Settings tuned) {
    return List.of();
  }

  /**
   * Divides a time into equal parts, as a timeout into heartbeats. The result is rounded to whole
   * milliseconds, and is at least {@code leastNanos}.
   */
  static long part(long nanos, int parts, long leastNanos) {
    return Math.max(
        leastNanos, Math.round(Time.toMillis((double) nanos) / parts) * Time.MILLISECOND);
  }
}
