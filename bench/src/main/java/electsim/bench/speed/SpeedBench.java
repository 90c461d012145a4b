package electsim.bench.speed;

import electsim.bench.speed.Programs.Run;
import electsim.core.api.Algorithm;
import electsim.scenarios.Catalog;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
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
  private static final List<String> INSTANT_HOST = List.of("host.processing=0ms", "host.fsync=0ms");

  enum Part {
    HEADLINE,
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
        case ALGORITHMS -> algorithms(programs);
        case SCALE -> scale(programs);
        case COMMANDS -> commands(programs);
      }
    }
    return 0;
  }

  private static void headline(Programs programs) throws IOException, InterruptedException {
    header("Scenario", "Baseline, trials/s", "One thread", "Ratio", "Two threads", "Speed-up");
    headline(programs, "elect.json", 8_000_000, 0);
    headline(programs, "steady.json", 30_000, 60);
  }

  /** The three take turns, so that a change in the machine's load falls on all of them. */
  private static void headline(Programs programs, String name, long trials, int virtualSeconds)
      throws IOException, InterruptedException {
    double limit = 0;
    double one = 0;
    double two = 0;
    for (int round = 0; round < ROUNDS; round++) {
      limit = Math.max(limit, programs.baseline(trials, virtualSeconds).number("trialsPerSecond"));
      one = Math.max(one, trialsPerSecond(programs, name, trials, 1));
      two = Math.max(two, trialsPerSecond(programs, name, trials, 2));
    }
    row(name, whole(limit), whole(one), decimal(one / limit, 3), whole(two), decimal(two / one, 2));
  }

  /** Start-up and warm-up are left out by taking away the time of a run an eighth as long. */
  private static double trialsPerSecond(Programs programs, String name, long trials, int threads)
      throws IOException, InterruptedException {
    Path file = programs.scenario(name);
    double shortRun = programs.electsim(file, "", flags(trials / 8, threads)).seconds();
    double longRun = programs.electsim(file, "", flags(trials, threads)).seconds();
    return (trials - trials / 8) / (longRun - shortRun);
  }

  private static void algorithms(Programs programs) throws IOException, InterruptedException {
    double limit = programs.baseline(10_000, 60).number("eventsPerSecond");
    header("Algorithm", "Failovers/s", "Events/s", "Of the baseline's", "Bytes per event");
    for (Algorithm algorithm : Catalog.installed().algorithms()) {
      Run run = programs.probe(programs.scenario("failover.json"), List.of(use(algorithm.type())));
      double events = run.number("eventsPerSecond");
      row(
          algorithm.type(),
          whole(run.number("trialsPerSecond")),
          whole(events),
          decimal(events / limit, 3),
          whole(run.number("bytesPerEvent")));
    }
  }

  private static void scale(Programs programs) throws IOException, InterruptedException {
    header("Algorithm", "Nodes", "Messages", "ms per failover", "ns per event", "Against 100");
    for (String type : List.of("raft", "zookeeper", "bully")) {
      double smallNanos = 0;
      for (int nodes : List.of(100, 1_000)) {
        List<String> overrides = new ArrayList<>(INSTANT_HOST);
        overrides.addAll(List.of(use(type), "nodes=" + nodes));
        Run run = programs.probe(programs.scenario("failover.json"), overrides);
        double nanos = 1e9 / run.number("eventsPerSecond");
        smallNanos = smallNanos == 0 ? nanos : smallNanos;
        row(
            type,
            whole(nodes),
            whole(run.number("messagesPerTrial")),
            decimal(1e3 / run.number("trialsPerSecond"), 1),
            whole(nanos),
            decimal(nanos / smallNanos, 2));
      }
    }
  }

  private static void commands(Programs programs) throws IOException, InterruptedException {
    header("Run, start-up included", "Seconds");
    List<String> zooKeeper = new ArrayList<>(flags(10_000, 1));
    zooKeeper.addAll(List.of("--set", use("zookeeper")));
    row(
        "10,000 failovers of five ZooKeeper servers, one thread",
        programs.electsim(programs.scenario("failover.json"), "", zooKeeper));
    row(
        "Ten million trials of elect.json in a 256 MB heap, two threads",
        programs.electsim(programs.scenario("elect.json"), "-Xmx256m", flags(10_000_000, 2)));
    Path example = programs.root().resolve("scenarios/examples/leader-crash.json");
    List<String> out = List.of("--out", programs.baseline().resolveSibling("example").toString());
    row("The first example, with its charts and report", programs.electsim(example, "", out));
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
