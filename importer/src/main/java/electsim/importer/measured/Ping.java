package electsim.importer.measured;

import electsim.importer.wrapping.GivenFile;
import java.util.List;

/**
 * One run of ping, or the last hop of one of mtr. Times are round trips in ms.
 *
 * @param replies each reply's time; empty if the file has only the summary, or only some replies
 * @param sent 0 if the file does not show it, and then {@code received} only counts the replies
 */
public record Ping(
    String source,
    List<Double> replies,
    double min,
    double mean,
    double sd,
    long sent,
    long received) {

  /** A run of which only the summary is known. Without a deviation, the range gives one. */
  static Ping ofSummary(GivenFile file, List<Double> minMeanMaxSd, long sent, long received) {
    double min = minMeanMaxSd.get(0);
    double mean = minMeanMaxSd.get(1);
    double max = minMeanMaxSd.get(2);
    if (min > mean || mean > max) {
      throw file.bad("its summary's average does not lie between its minimum and maximum");
    }
    double sd = minMeanMaxSd.size() > 3 ? minMeanMaxSd.get(3) : (max - min) / 4;
    return new Ping(file.name(), List.of(), min, mean, sd, sent, Math.min(sent, received));
  }

  /** The same run without its fixed delay, which leaves the jitter. */
  Ping aboveMinimum() {
    List<Double> excess = replies.stream().map(time -> Math.max(0, time - min)).toList();
    return new Ping(source, excess, 0, mean - min, sd, sent, received);
  }
}
