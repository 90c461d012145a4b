package electsim.importer;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.math3.stat.StatUtils;

/**
 * One run of ping on Linux, BSD, macOS, BusyBox or Windows. Times are round trips in ms.
 *
 * @param replies each reply's time; empty if the file has only the summary, or only some replies
 * @param sent 0 if the file does not say, and then {@code received} only counts the replies shown
 */
record Ping(
    String source,
    List<Double> replies,
    double min,
    double mean,
    double sd,
    long sent,
    long received) {
  private static final String NUMBER = "(\\d{1,9}(?:[.,]\\d{1,9})?)";
  private static final Pattern START = Pattern.compile("(?i)^\\W*+ping(6|ing)?[ (](?!statistics)");
  private static final Pattern REPLY =
      Pattern.compile("(?i)\\b(?:time|zeit|temps|tiempo|tempo)\\h*([=<])\\h*" + NUMBER + "\\h*ms");
  private static final Pattern SEQUENCE = Pattern.compile("seq=(\\d+)");
  private static final Pattern COUNTS =
      Pattern.compile(
          "(?i)\\b(\\d{1,9}) packets transmitted, (\\d{1,9})"
              + "|: \\p{L}+ = (\\d{1,9}), \\p{L}+ = (\\d{1,9}), \\p{L}+ = \\d");
  private static final Pattern SUMMARY =
      Pattern.compile(
          "(?i)min/avg/max\\S*+\\h*=\\h*%1$s/%1$s/%1$s(?:/(?:%1$s|nan))?\\h*ms".formatted(NUMBER));
  private static final Pattern WINDOWS_SUMMARY =
      Pattern.compile(
          "(?i)Minimum = %1$s ?ms, Maximum = %1$s ?ms, \\p{L}+ = %1$s ?ms".formatted(NUMBER));

  /** What Windows's "time<1ms" and "0ms" are taken to be. */
  private static final double BELOW_ONE_MS = 0.5;

  /** Every run in the file. */
  static List<Ping> read(GivenFile file) {
    List<Ping> runs = new ArrayList<>();
    Run run = new Run(file);
    for (String line : file.text().lines().toList()) {
      if (run.endsBefore(line)) {
        runs.add(run.finish());
        run = new Run(file);
      }
      run.add(line);
    }
    runs.add(run.finish());
    return runs;
  }

  /** The same run without its fixed delay, which leaves the jitter. */
  Ping aboveMinimum() {
    List<Double> excess = replies.stream().map(time -> Math.max(0, time - min)).toList();
    return new Ping(source, excess, 0, mean - min, sd, sent, received);
  }

  /** Gathers the lines of one run. */
  private static final class Run {
    private final GivenFile file;
    private final List<Double> replies = new ArrayList<>();
    private String lastSequence = "";
    private long sent;
    private long received;

    /** Least, mean, greatest and, on most systems, standard deviation. */
    private final List<Double> summary = new ArrayList<>();

    Run(GivenFile file) {
      this.file = file;
    }

    boolean endsBefore(String line) {
      boolean closed = sent > 0 || !summary.isEmpty();
      return (START.matcher(line).find() && (closed || !replies.isEmpty()))
          || (closed && (REPLY.matcher(line).find() || COUNTS.matcher(line).find()))
          || (!summary.isEmpty() && SUMMARY.matcher(line).find());
    }

    void add(String line) {
      Matcher reply = REPLY.matcher(line);
      Matcher counts = COUNTS.matcher(line);
      Matcher unix = SUMMARY.matcher(line);
      Matcher windows = WINDOWS_SUMMARY.matcher(line);
      if (reply.find()) {
        if (!isDuplicate(line)) {
          boolean below = reply.group(1).equals("<");
          replies.add(below ? number(reply.group(2)) / 2 : measured(reply.group(2)));
        }
      } else if (counts.find()) {
        int first = counts.group(1) != null ? 1 : 3;
        sent = Long.parseLong(counts.group(first));
        received = Long.parseLong(counts.group(first + 1));
      } else if (unix.find()) {
        for (int group = 1; group <= 4 && unix.group(group) != null; group++) {
          summary.add(number(unix.group(group)));
        }
      } else if (windows.find()) {
        List.of(1, 3, 2).forEach(group -> summary.add(measured(windows.group(group))));
      } else if (line.contains("packet loss")) {
        throw file.bad("its count is not of the form 10 packets transmitted, 9 received");
      } else if (line.contains("min/avg/max")) {
        throw file.bad("its summary is not of the form min/avg/max/mdev = 0.2/0.3/0.5/0.1 ms");
      }
    }

    /** Not every ping marks a duplicate, but it repeats the number of the reply before it. */
    private boolean isDuplicate(String line) {
      Matcher sequence = SEQUENCE.matcher(line);
      String previous = lastSequence;
      lastSequence = sequence.find() ? sequence.group(1) : "";
      return line.contains("DUP") || (!previous.isEmpty() && previous.equals(lastSequence));
    }

    Ping finish() {
      // Replies that fall short of the count were cut from the file, perhaps the slow ones.
      if (!replies.isEmpty() && (replies.size() >= received || summary.isEmpty())) {
        double[] times = replies.stream().mapToDouble(Double::doubleValue).toArray();
        return new Ping(
            file.name(),
            replies,
            StatUtils.min(times),
            StatUtils.mean(times),
            StrictMath.sqrt(StatUtils.populationVariance(times)),
            sent,
            sent > 0 ? Math.min(sent, received) : times.length);
      }
      if (summary.isEmpty()) {
        throw file.bad("ping got no reply, or its times are missing, so it shows no latency");
      }
      // Without a deviation, a quarter of the range is the usual estimate of it.
      double sd = summary.size() > 3 ? summary.get(3) : (summary.get(2) - summary.get(0)) / 4;
      if (summary.get(0) > summary.get(1) || summary.get(1) > summary.get(2)) {
        throw file.bad("its summary's average does not lie between its minimum and maximum");
      }
      return new Ping(
          file.name(),
          List.of(),
          summary.get(0),
          summary.get(1),
          sd,
          sent,
          Math.min(sent, received));
    }

    private static double measured(String text) {
      return text.equals("0") ? BELOW_ONE_MS : number(text);
    }

    private static double number(String text) {
      return Double.parseDouble(text.replace(',', '.'));
    }
  }
}
