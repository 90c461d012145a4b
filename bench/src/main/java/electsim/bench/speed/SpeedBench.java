package electsim.bench.speed;

import electsim.bench.speed.Programs.Run;
import electsim.core.api.Algorithm;
import electsim.scenarios.Catalog;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints the tables of docs/performance.md. */
@Command(name = "bench/run", mixinStandardHelpOptions = true, description = "Times electsim.")
@SuppressWarnings("NullAway.Init") // picocli fills in the options.
public final class SpeedBench implements Callable<Integer> {
  private static final int ROUNDS = 3;
  private static final String INSTANT_HOST = "host={\"processing\": \"0ms\", \"fsync\": \"0ms\"}";

  /**
   * A scenario with enough trials for some ten seconds.
   *
   * @param virtualSeconds the baseline's work: so long a run of heartbeats, or 0 for an election
   */
  private record Headline(String scenario, long trials, int virtualSeconds) {}

  private static final List<Headline> HEADLINES =
      List.of(
          new Headline("lan-steady.json", 12_000, 60),
          new Headline("lan-failover.json", 2_000_000, 0),
          new Headline("steady.json", 16_000, 60),
          new Headline("elect.json", 4_000_000, 0));

  /** The pace of a warm run, and a short run that tells what a trial holds. */
  private record Pace(double trialsPerSecond, Run sample) {
    double eventsPerSecond() {
      return trialsPerSecond * sample.result("/events") / sample.result("/trials");
    }
  }

  enum Part {
    HEADLINE,
    THREADS,
    ALGORITHMS,
    SCALE,
    COMMANDS
  }

  @Option(names = "--root", hidden = true, required = true)
  private Path root;

  @Option(names = "--baseline", hidden = true, required = true)
  private Path baseline;

  @Parameters(paramLabel = "PART", description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
  private List<Part> parts = new ArrayList<>();

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new SpeedBench())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Programs programs = new Programs(root, baseline);
    for (Part part : parts.isEmpty() ? List.of(Part.values()) : parts) {
      switch (part) {
        case HEADLINE -> headline(programs);
        case THREADS -> threads(programs);
        case ALGORITHMS -> algorithms(programs);
        case SCALE -> scale(programs);
        case COMMANDS -> commands(programs);
      }
    }
    return 0;
  }

  /** The two programs take turns, so that a change in the machine's load falls on both. */
  private static void headline(Programs programs) throws IOException, InterruptedException {
    header("Scenario", "Baseline, trials/s", "electsim", "Ratio");
    for (Headline each : HEADLINES) {
      double[] limits = new double[ROUNDS];
      double[] own = new double[ROUNDS];
      for (int round = 0; round < ROUNDS; round++) {
        limits[round] =
            programs.baseline(each.trials, each.virtualSeconds).number("trialsPerSecond");
        own[round] = trialsPerSecond(programs, each);
      }
      // The best of several differences would reward a short run for being slow.
      double limit = median(limits);
      row(each.scenario, whole(limit), whole(median(own)), decimal(median(own) / limit, 3));
    }
  }

  private static void threads(Programs programs) throws IOException, InterruptedException {
    header("Scenario", "One thread, trials/s", "Two threads", "Speed-up");
    for (Headline each : HEADLINES.subList(0, 2)) {
      Path file = programs.scenario(each.scenario);
      double one = programs.warmPace(file, List.of("--threads", "1"));
      double two = programs.warmPace(file, List.of("--threads", "2"));
      row(each.scenario, whole(one), whole(two), decimal(two / one, 2));
    }
  }

  /** What a long run does beyond a short one, which leaves out start-up and warm-up. */
  private static double trialsPerSecond(Programs programs, Headline headline)
      throws IOException, InterruptedException {
    Path file = programs.scenario(headline.scenario);
    Run shorter = programs.electsim(file, "", flags(headline.trials / 4, 1));
    Run longer = programs.electsim(file, "", flags(headline.trials, 1));
    return (longer.result("/trials") - shorter.result("/trials"))
        / (longer.seconds() - shorter.seconds());
  }

  private static void algorithms(Programs programs) throws IOException, InterruptedException {
    header("Algorithm", "Failovers/s", "Events/s", "Of the baseline's");
    double limit = programs.baseline(10_000, 60).number("eventsPerSecond");
    for (Algorithm algorithm : Catalog.installed().algorithms()) {
      Pace pace = failovers(programs, use(algorithm.type()));
      double events = pace.eventsPerSecond();
      row(algorithm.type(), whole(pace.trialsPerSecond), whole(events), decimal(events / limit, 3));
    }
  }

  private static void scale(Programs programs) throws IOException, InterruptedException {
    header("Algorithm", "Nodes", "Messages", "ms per failover", "ns per event", "Against 100");
    for (String type : List.of("raft", "zookeeper", "bully")) {
      double smallNanos = 0;
      for (int nodes : List.of(100, 1_000)) {
        Pace pace =
            failovers(programs, use(type), "nodes=" + nodes, INSTANT_HOST, "faults.0.type=kill");
        double nanos = 1e9 / pace.eventsPerSecond();
        smallNanos = smallNanos == 0 ? nanos : smallNanos;
        row(
            type,
            whole(nodes),
            whole(pace.sample.result("/messages/mean")),
            decimal(1e3 / pace.trialsPerSecond, 1),
            whole(nanos),
            decimal(nanos / smallNanos, 2));
      }
    }
  }

  /** Times failovers on one thread. */
  private static Pace failovers(Programs programs, String... overrides)
      throws IOException, InterruptedException {
    List<String> flags = new ArrayList<>(List.of("--threads", "1"));
    for (String override : overrides) {
      flags.addAll(List.of("--set", override));
    }
    Path file = programs.scenario("lan-failover.json");
    double trialsPerSecond = programs.warmPace(file, flags);
    flags.addAll(List.of("--trials", "" + Math.max(2, Math.round(2 * trialsPerSecond))));
    return new Pace(trialsPerSecond, programs.electsim(file, "", flags));
  }

  private static void commands(Programs programs) throws IOException, InterruptedException {
    header("Run, start-up included", "Seconds");
    List<String> zooKeeper = new ArrayList<>(flags(10_000, 1));
    zooKeeper.addAll(List.of("--set", use("zookeeper")));
    row(
        "10,000 failovers of five ZooKeeper servers, one thread",
        programs.electsim(programs.scenario("lan-failover.json"), "", zooKeeper));
    row(
        "Ten million trials of elect.json in a 256 MB heap, two threads",
        programs.electsim(programs.scenario("elect.json"), "-Xmx256m", flags(10_000_000, 2)));
    Path example = programs.root().resolve("scenarios/examples/leader-crash.json");
    List<String> out = List.of("--out", programs.baseline().resolveSibling("example").toString());
    row("The first example, with its charts and report", programs.electsim(example, "", out));
  }

  private static double median(double[] values) {
    return Arrays.stream(values).sorted().toArray()[values.length / 2];
  }

  private static String use(String type) {
    return "algorithms=[\"" + type + "\"]";
  }

  private static List<String> flags(long trials, int threads) {
    return List.of("--trials", "" + trials, "--threads", "" + threads);
  }

  private static void header(String... titles) {
    System.out.println();
    row(titles);
    System.out.println("|---" + "|--:".repeat(titles.length - 1) + "|");
  }

  private static void row(String title, Run run) {
    row(title, decimal(run.seconds(), 1));
  }

  private static void row(String... cells) {
    System.out.println("| " + String.join(" | ", cells) + " |");
  }

  private static String whole(double value) {
    return decimal(value, 0);
  }

  private static String decimal(double value, int places) {
    return String.format(Locale.ROOT, "%,." + places + "f", value);
  }
}
