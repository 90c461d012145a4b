package electsim.importer.measured;

import electsim.importer.wrapping.GivenFile;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Reads what ping prints on Linux, BSD, macOS, BusyBox or Windows. Lines are known by their shape
 * and never by their words, so the language does not matter.
 */
public final class PingOutput {
  private static final String NUMBER = "(\\d{1,9}+(?:[.,]\\d{1,9}+)?)";

  /** Windows writes in a code page of its own, whose letters are lost when read as UTF-8. */
  private static final String MS = "\\h*+(?:ms(?:ec)?|мс(?:ек)?|毫秒|ミリ秒|밀리초|\\uFFFD{1,6}+)";

  private static final Pattern TIME =
      Pattern.compile(
          "(?iu)(?<!\\S)[^\\s=<-]{1,20}+\\h?([=<])\\h?" + NUMBER + MS + "(?![\\p{L}=<])");

  /** A reply also has a number, a time to live or, from Windows over IPv6, only an address. */
  private static final Pattern MARK_OF_REPLY =
      Pattern.compile(
          "(?i)(seq|req|\\h(ttl|hlim))=\\d++(\\h|$)|\\htime[=<]|\\h(\\p{XDigit}{0,4}+:){2,7}\\p{XDigit}");

  private static final Pattern START = Pattern.compile("(?i)^\\W*+ping(6|ing)?[ (](?!statistics)");
  private static final Pattern SEQUENCE = Pattern.compile("(?:seq|req)[= ](\\d{1,9})");
  private static final Pattern COUNTS =
      Pattern.compile(
          "^[^\\d=]*+(\\d{1,9}+)\\h*+[^\\d,，、.=]++[,，、]\\D*+(\\d{1,9}+)\\D.*%"
              + "|=\\h?(\\d{1,9}+)[^\\d=]{2,40}+=\\h?(\\d{1,9}+)[^\\d=]{2,40}+=\\h?\\d{1,9}+(?!\\h*+[\\p{L}\\uFFFD.])"
              + "|\\b(\\d{1,9}+) packets transmitted, (\\d{1,9}+)");
  private static final Pattern SUMMARY =
      Pattern.compile(
          "(?iu)/[^\\s=]{1,40}+\\h*+=\\h*+%1$s/%1$s/%1$s(?:/(?:%1$s|nan))?%2$s"
              .formatted(NUMBER, MS));
  private static final Pattern WINDOWS_SUMMARY =
      Pattern.compile(
          "(?iu)=\\h?%1$s%2$s[^\\d=]{1,40}+=\\h?%1$s%2$s[^\\d=]{1,40}+=\\h?%1$s%2$s"
              .formatted(NUMBER, MS));
  private static final Pattern ELLIPSIS = Pattern.compile("(?i)\\W*?(\\.\\.\\.|…|snip)\\W*+");

  /** What Windows's "time<1ms" and "0ms" are taken to be. */
  private static final double BELOW_ONE_MS = 0.5;

  /** Sequence numbers have 16 bits, and a day of ping wraps them. */
  private static final int SEQUENCES = 1 << 16;

  private final GivenFile file;
  private final List<Double> replies = new ArrayList<>();

  /** Least, mean, greatest and, on most systems, standard deviation. */
  private final List<Double> summary = new ArrayList<>();

  private long sent;
  private long received;

  /** The sequence numbers of the replies, unwrapped. */
  private final Set<Long> answered = new HashSet<>();

  private long first = -1;
  private long highest = -1;
  private boolean hasHeader;

  /** True if lines were cut out, so that a gap in the numbers is no loss. */
  private boolean isAbridged;

  /** Windows numbers nothing, but prints a line for each packet that gets no reply. */
  private long linesSinceReply;

  private long linesBetweenReplies;

  private PingOutput(GivenFile file) {
    this.file = file;
  }

  public static boolean isIn(GivenFile file) {
    return file.withoutComments()
        .lines()
        .anyMatch(
            line ->
                isReply(line)
                    || line.contains("packets transmitted")
                    || line.contains("min/avg/max")
                    || SUMMARY.matcher(line).find()
                    || (!line.contains("-") && WINDOWS_SUMMARY.matcher(line).find()));
  }

  private static boolean isReply(String line) {
    return TIME.matcher(line).find()
        && MARK_OF_REPLY.matcher(line).find()
        && !WINDOWS_SUMMARY.matcher(line).find();
  }

  /** Every run in the file. */
  public static List<Ping> read(GivenFile file) {
    List<Ping> runs = new ArrayList<>();
    PingOutput run = new PingOutput(file);
    for (String line : file.text().lines().toList()) {
      if (run.endsBefore(line)) {
        runs.add(run.finish());
        run = new PingOutput(file);
      }
      run.add(line);
    }
    runs.add(run.finish());
    return runs;
  }

  private boolean endsBefore(String line) {
    boolean closed = sent > 0 || !summary.isEmpty();
    if (isReply(line)) {
      // Numbers that start again, other than by a duplicate, are those of another run.
      return closed
          || (!line.contains("DUP")
              && sequence(line).stream().anyMatch(n -> n == first && highest > n));
    }
    return (START.matcher(line).find() && (closed || !replies.isEmpty()))
        || (closed && !WINDOWS_SUMMARY.matcher(line).find() && COUNTS.matcher(line).find())
        || (!summary.isEmpty() && SUMMARY.matcher(line).find());
  }

  private OptionalLong sequence(String line) {
    Matcher found = SEQUENCE.matcher(line);
    if (!found.find()) {
      return OptionalLong.empty();
    }
    long number = Long.parseLong(found.group(1));
    long wraps = Math.max(0, Math.round((double) (highest - number) / SEQUENCES));
    return OptionalLong.of(number + wraps * SEQUENCES);
  }

  private void add(String line) {
    OptionalLong sequence = sequence(line);
    sequence.ifPresent(
        number -> {
          first = first < 0 ? number : Math.min(first, number);
          highest = Math.max(highest, number);
        });
    Matcher reply = TIME.matcher(line);
    Matcher counts = COUNTS.matcher(line);
    Matcher unix = SUMMARY.matcher(line);
    Matcher windows = WINDOWS_SUMMARY.matcher(line);
    if (isReply(line) && reply.find()) {
      if (!line.contains("DUP") && sequence.stream().allMatch(answered::add)) {
        linesBetweenReplies += replies.isEmpty() ? 0 : linesSinceReply;
        replies.add(
            reply.group(1).equals("<") ? number(reply.group(2)) / 2 : measured(reply.group(2)));
      }
      linesSinceReply = 0;
    } else if (unix.find()) {
      IntStream.rangeClosed(1, 4)
          .mapToObj(unix::group)
          .filter(Objects::nonNull)
          .forEach(text -> summary.add(number(text)));
    } else if (windows.find()) {
      List.of(1, 3, 2).forEach(group -> summary.add(measured(windows.group(group))));
    } else if (counts.find()) {
      int group =
          IntStream.of(1, 3, 5).filter(each -> counts.group(each) != null).min().orElseThrow();
      sent = Long.parseLong(counts.group(group));
      received = Long.parseLong(counts.group(group + 1));
    } else if (line.contains("packet loss")) {
      throw file.bad("its count is not of the form 10 packets transmitted, 9 received");
    } else if (line.contains("min/avg/max")) {
      throw file.bad("its summary is not of the form min/avg/max/mdev = 0.2/0.3/0.5/0.1 ms");
    } else if (ELLIPSIS.matcher(line).matches()) {
      isAbridged = true;
    } else if (!line.isBlank() && !line.strip().startsWith("#")) {
      hasHeader |= START.matcher(line).find();
      linesSinceReply++;
    }
  }

  private Ping finish() {
    // Replies that fall short of the count were cut from the file, perhaps the slow ones.
    if (!replies.isEmpty() && (replies.size() >= received || summary.isEmpty())) {
      double[] times = replies.stream().mapToDouble(Double::doubleValue).toArray();
      return new Ping(
          file.name(),
          replies,
          StatUtils.min(times),
          StatUtils.mean(times),
          StrictMath.sqrt(StatUtils.populationVariance(times)),
          sent > 0 ? sent : sentByLines(),
          sent > 0 ? Math.min(sent, received) : times.length);
    }
    if (summary.isEmpty()) {
      throw file.bad("ping got no reply, or its times are missing, so it shows no latency");
    }
    return Ping.ofSummary(file, summary, sent, received);
  }

  /** How many packets the lines show to have been sent; 0 if they do not. */
  private long sentByLines() {
    if (isAbridged) {
      return 0;
    }
    if (answered.isEmpty()) {
      return replies.size() + linesBetweenReplies;
    }
    return Math.max(replies.size(), highest - (hasHeader ? Math.min(first, 1) : first) + 1);
  }

  private static double measured(String text) {
    return text.equals("0") ? BELOW_ONE_MS : number(text);
  }

  private static double number(String text) {
    return Double.parseDouble(text.replace(',', '.'));
  }
}
