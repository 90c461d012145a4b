package electsim.importer.measured;

import static java.util.stream.Collectors.joining;

import electsim.core.model.Time;
import electsim.importer.cluster.Piece;
import electsim.importer.wrapping.GivenFile;
import electsim.importer.wrapping.Warnings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes a host's {@code fsync} from the histogram on etcd's {@code /metrics} page. */
public final class FsyncHistogram {
  private static final String METRIC = "etcd_disk_wal_fsync_duration_seconds_bucket";
  private static final String NUMBER = "\\d{1,20}(?:\\.\\d{1,20})?(?:e[-+]?\\d{1,2})?";
  private static final Pattern BUCKET =
      Pattern.compile(
          "(?i)"
              + METRIC
              + "\\{(?<before>[^}]*?)\\ble=\"(?<bound>\\+?inf|"
              + NUMBER
              + ")\""
              + "(?<after>[^}]*+)}\\s++(?<count>"
              + NUMBER
              + ")(?!\\S)");

  private FsyncHistogram() {}

  public static boolean isIn(GivenFile file) {
    return Stream.of("_bucket{", "etcd_disk_wal_fsync").anyMatch(file.withoutComments()::contains);
  }

  public static Piece fsync(List<GivenFile> files, Warnings warnings) {
    if (files.isEmpty()) {
      return Piece.value(
          "fsync", "1ms", Piece.assumed("an SSD; give etcd's /metrics to measure it"));
    }
    Map<Long, Long> syncs = new TreeMap<>();
    int histograms = 0;
    for (GivenFile file : files) {
      for (NavigableMap<Double, Long> buckets : histograms(file).values()) {
        add(file, buckets, syncs, warnings);
        histograms++;
      }
    }
    if (syncs.isEmpty()) {
      throw files.get(0).bad("its histogram has counted no syncs yet");
    }
    if (histograms > 1) {
      warnings.add(histograms + " fsync histograms are pooled, so every member gets the same disk");
    }
    return Piece.empirical(
        "fsync",
        syncs,
        Piece.read(files.stream().map(GivenFile::name).collect(joining(", ")))
            + ": "
            + syncs.values().stream().mapToLong(Long::longValue).sum()
            + " syncs; "
            + Piece.assumed("each takes its bucket's middle, and the slowest their bucket's top"));
  }

  /** Cumulative counts by upper bound in seconds, for each set of labels, so for each member. */
  private static Map<String, NavigableMap<Double, Long>> histograms(GivenFile file) {
    Map<String, NavigableMap<Double, Long>> histograms = new LinkedHashMap<>();
    List<String> lines = file.withoutComments().lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      Matcher bucket = BUCKET.matcher(lines.get(i));
      if (bucket.find()) {
        String bound = bucket.group("bound");
        histograms
            .computeIfAbsent(
                bucket.group("before") + bucket.group("after"), labels -> new TreeMap<>())
            .put(
                bound.matches("(?i).*inf") ? Double.POSITIVE_INFINITY : Double.parseDouble(bound),
                Math.round(Double.parseDouble(bucket.group("count"))));
      } else if (lines.get(i).contains(METRIC)) {
        throw file.bad("line " + (i + 1) + " is not of the form " + METRIC + "{le=\"0.001\"} 42");
      }
    }
    if (histograms.isEmpty()) {
      throw file.bad("has no " + METRIC + " lines, which are the metric that import reads");
    }
    return histograms;
  }

  private static void add(
      GivenFile file,
      NavigableMap<Double, Long> buckets,
      Map<Long, Long> syncs,
      Warnings warnings) {
    if (buckets.size() < 2 || !buckets.lastKey().isInfinite()) {
      throw file.bad("its histogram is cut short: it must go on to the bucket le=\"+Inf\"");
    }
    long total = buckets.lastEntry().getValue();
    double lower = 0;
    long below = 0;
    for (Map.Entry<Double, Long> bucket : buckets.entrySet()) {
      long count = bucket.getValue() - below;
      if (count < 0) {
        throw file.bad(
            "its counts fall after le=\"" + lower + "\", though each includes the one before");
      }
      double upper = bucket.getKey().isInfinite() ? 2 * lower : bucket.getKey();
      if (count > 0) {
        // Whether a leader survives depends on the longest stall, so that one is not understated.
        double seconds = bucket.getValue() == total ? upper : (lower + upper) / 2;
        syncs.merge(Time.seconds(seconds), count, Long::sum);
        if (bucket.getKey().isInfinite()) {
          warnings.add(
              count
                  + " syncs took longer than the histogram shows, and are taken to last "
                  + Time.format(Time.seconds(upper)));
        }
      }
      lower = upper;
      below = bucket.getValue();
    }
  }
}
