package electsim.bench.real;

import java.io.IOException;
import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** What the systems share: start a cluster, fail its leader again and again, write a row each. */
abstract class Measurement implements Callable<Integer> {
  private static final int MAX_SERVERS = 25;
  private static final Duration PATIENCE = Duration.ofSeconds(90);
  private static final long POLL_MILLIS = 250;

  /** One fault and the recovery from it. */
  private interface Trial {
    Map<String, Object> run() throws IOException, InterruptedException;
  }

  enum Fault {
    KILL,
    STOP
  }

  @Option(names = "--nodes", description = "Voters (default: ${DEFAULT-VALUE}).")
  int voters = 3;

  @Option(names = "--fault", description = "kill (SIGKILL, the default) or stop (SIGSTOP).")
  @Nullable Fault fault;

  @ArgGroup(exclusive = false)
  @Nullable Cut cut;

  @Option(names = "--trials", description = "Failovers to measure (default: ${DEFAULT-VALUE}).")
  int trials = 30;

  @Option(names = "--out", required = true, description = "The CSV file to create.")
  Path out = Path.of("");

  @Option(
      names = "--logs",
      description = "A folder to create, in which the servers' logs are kept.")
  @Nullable Path logs;

  /** Has the groups {@code time} and {@code message}. */
  abstract Pattern logFormat();

  /** Refuses the system's own options where they make no sense. */
  abstract void checkOptions();

  /** How long the settings let a healthy cluster take to notice a fault and elect. */
  abstract Duration timeout();

  abstract void boot(Cluster cluster) throws IOException, InterruptedException;

  /** The servers, with the voters first. */
  abstract List<Integer> ids();

  abstract CutStory.Phrases phrases();

  /** Lets one leader rule all servers until a random phase of its timers. Returns a line of its. */
  abstract LogLine rest(Cluster cluster) throws IOException, InterruptedException;

  /** Signals the leader, brings it back, and returns the columns in order. */
  abstract Map<String, Object> failover(Cluster cluster) throws IOException, InterruptedException;

  @Override
  public Integer call() throws IOException, InterruptedException {
    require(voters >= 3 && voters <= MAX_SERVERS, "--nodes must be from 3 to " + MAX_SERVERS);
    require(trials >= 1, "--trials must be at least 1");
    requireNew(out);
    requireNew(logs);
    if (cut != null) {
      require(fault == null, "choose --cut or --fault, not both");
      require(
          cut.millis >= Processes.LEAD_IN.toMillis(),
          "--for must be at least " + Processes.LEAD_IN.toMillis());
      require(cut.spreadMillis >= 0, "--spread cannot be negative");
      require(cut.loss > 0 && cut.loss <= 1, "--loss is a share: above 0, and at most 1");
      requireNew(cut.capture);
    }
    checkOptions();
    Cluster cluster = new Cluster(logFormat(), logs);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> closeOnSignal(cluster)));
    try (cluster) {
      Trial trial = cut == null ? () -> failover(cluster) : cutting(cluster, cut);
      boot(cluster);
      writeTrials(trial);
      return 0;
    } catch (IOException e) {
      System.err.println("error: " + e.getMessage());
      return 1;
    }
  }

  private Trial cutting(Cluster cluster, Cut cut) throws IOException, InterruptedException {
    Namespaces network = cluster.isolate(ids());
    if (cut.capture != null) {
      network.capture(cut.capture);
    }
    return () -> {
      int leader = rest(cluster).server();
      int follower = ids().get(ids().get(0) == leader ? 1 : 0);
      Cut.Span span = cut.apply(network, leader, follower);
      int next = rest(cluster).server();
      List<LogLine> log = Cluster.logSince(span.start(), cluster.servers());
      return new CutStory(phrases(), leader, next, span, log).columns();
    };
  }

  private void writeTrials(Trial each) throws IOException, InterruptedException {
    try (Writer csv = Files.newBufferedWriter(out, StandardOpenOption.CREATE_NEW)) {
      for (int trial = 1; trial <= trials; trial++) {
        Map<String, Object> row = each.run();
        double load = ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage();
        row.put("loadavg1", String.format(Locale.ROOT, "%.2f", load));
        if (trial == 1) {
          csv.write("trial," + String.join(",", row.keySet()) + "\n");
        }
        String cells = String.join(",", row.values().stream().map(String::valueOf).toList());
        csv.write(trial + "," + cells + "\n");
        csv.flush();
        System.err.printf("%d of %d: %s%n", trial, trials, cells);
      }
    }
  }

  private static void closeOnSignal(Cluster cluster) {
    try {
      cluster.close();
    } catch (IOException e) {
      System.err.println("cannot remove " + cluster.folder() + ": " + e.getMessage());
    }
  }

  private void requireNew(@Nullable Path path) {
    if (path != null) {
      require(!Files.exists(path), path + " exists already; choose another name");
      require(
          Files.isDirectory(path.toAbsolutePath().resolveSibling(".")), "no folder for " + path);
    }
  }

  final void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new ParameterException(new CommandLine(this), otherwise);
    }
  }

  /** Applies the fault and returns the time just before its signal. */
  final Instant fail(Server leader) throws IOException, InterruptedException {
    return fault == Fault.STOP ? leader.freeze() : leader.kill();
  }

  /** Waits until what the servers logged since {@code start} is {@code done}, and returns it. */
  final List<LogLine> await(
      String what, Instant start, List<Server> servers, Predicate<List<LogLine>> done)
      throws IOException, InterruptedException {
    Duration limit = PATIENCE.plus(timeout());
    Instant deadline = Instant.now().plus(limit);
    while (Instant.now().isBefore(deadline)) {
      // Rarely, since the observer shares the cores. The figures come from the logs' own stamps.
      Thread.sleep(POLL_MILLIS);
      List<LogLine> log = Cluster.logSince(start, servers);
      if (done.test(log)) {
        return log;
      }
    }
    StringBuilder message = new StringBuilder("waited " + limit.toSeconds() + " s for " + what);
    for (Server server : servers) {
      message.append(server.lastWords());
    }
    throw new IOException(message.toString());
  }

  /** Sleeps for a uniformly random time up to {@code millis}, to spread the timers' phases. */
  static void sleepUpTo(long millis) throws InterruptedException {
    TimeUnit.MICROSECONDS.sleep(ThreadLocalRandom.current().nextLong(millis * 1000 + 1));
  }

  static void main(Measurement measurement, String[] args) {
    System.exit(
        new CommandLine(measurement).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }
}
