package electsim.bench.real;

import com.sun.management.OperatingSystemMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Fails the leader of a real ZooKeeper ensemble. */
@Command(
    name = "bench/real/zookeeper",
    description = "Measures failovers of a real ZooKeeper ensemble on this machine.",
    mixinStandardHelpOptions = true,
    sortOptions = false)
public final class ZooKeeperMeasurement extends Measurement {
  private static final long REST_MILLIS = 2000;
  private static final long LOAD_WINDOW_MILLIS = 500;

  /** Changes of leader before a warm ensemble's first trial. */
  private static final int REHEARSALS = 10;

  @Option(names = "--observers", description = "Observers, beside the voters (default: 0).")
  int observers;

  @Option(names = "--tickTime", description = "In ms (default: ${DEFAULT-VALUE}).")
  int tickTime = 2000;

  @Option(names = "--initLimit", description = "In ticks (default: ${DEFAULT-VALUE}).")
  int initLimit = 10;

  @Option(names = "--syncLimit", description = "In ticks (default: ${DEFAULT-VALUE}).")
  int syncLimit = 5;

  @Option(
      names = "--warm",
      description = "Fail only the restarted server, so that the survivors are alike and warm.")
  boolean warm;

  @Option(names = "--server-classpath", required = true, hidden = true)
  String serverClasspath = "";

  @Option(names = "--server-logback", required = true, hidden = true)
  String serverLogback = "";

  public static void main(String[] args) {
    main(new ZooKeeperMeasurement(), args);
  }

  @Override
  Pattern logFormat() {
    return Pattern.compile("(?<time>\\d{4}-\\S+Z) (?<message>.*)");
  }

  @Override
  void checkOptions() {
    require(observers >= 0 && observers <= 10, "--observers must be from 0 to 10");
    require(tickTime >= 2, "--tickTime must be at least 2");
    require(initLimit >= 1 && syncLimit >= 1, "--initLimit and --syncLimit must be at least 1");
  }

  @Override
  List<Integer> ids() {
    return IntStream.rangeClosed(1, voters + observers).boxed().toList();
  }

  @Override
  CutStory.Phrases phrases() {
    return ZooKeeperFailover.PHRASES;
  }

  @Override
  Duration timeout() {
    return Duration.ofMillis(tickTime).multipliedBy((long) syncLimit + initLimit);
  }

  @Override
  void boot(Cluster cluster) throws IOException, InterruptedException {
    // Highest first, so that the highest voter tends to lead, as it does after any later election.
    for (int id = voters + observers; id >= 1; id--) {
      Path data = Files.createDirectory(cluster.folder().resolve("data" + id));
      Files.writeString(data.resolve("myid"), id + "\n");
      Files.write(configFile(cluster, id), config(cluster, data));
      start(cluster, id);
    }
    for (int rehearsal = 0; warm && rehearsal < REHEARSALS; rehearsal++) {
      depose(cluster);
    }
  }

  private static Path configFile(Cluster cluster, int id) {
    return cluster.folder().resolve(id + ".cfg");
  }

  private List<String> config(Cluster cluster, Path data) throws IOException {
    List<String> lines = new ArrayList<>();
    lines.add("tickTime=" + tickTime);
    lines.add("initLimit=" + initLimit);
    lines.add("syncLimit=" + syncLimit);
    lines.add("dataDir=" + data);
    lines.add("admin.enableServer=false");
    for (int id : ids()) {
      String peers = cluster.port(id, "quorum") + ":" + cluster.port(id, "election");
      String role = id <= voters ? "participant" : "observer";
      String clients = cluster.address(id) + ":" + cluster.port(id, "client");
      lines.add(
          "server." + id + "=" + cluster.address(id) + ":" + peers + ":" + role + ";" + clients);
    }
    return lines;
  }

  private void start(Cluster cluster, int id) throws IOException {
    cluster.start(
        id,
        java(
            "-Djava.io.tmpdir=" + cluster.folder(),
            "-Dlogback.configurationFile=" + serverLogback,
            "-cp",
            serverClasspath,
            "org.apache.zookeeper.server.quorum.QuorumPeerMain",
            configFile(cluster, id).toString()));
  }

  /** A small, quiet JVM, since all share the machine's cores. */
  private static List<String> java(String... arguments) {
    return Stream.concat(
            Stream.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx64m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData"),
            Stream.of(arguments))
        .toList();
  }

  /** Returns the line with which the leader began to serve. */
  @Override
  LogLine rest(Cluster cluster) throws IOException, InterruptedException {
    LogLine serving = serving(cluster);
    write(cluster, serving.server());
    Thread.sleep(REST_MILLIS - LOAD_WINDOW_MILLIS);
    sleepUpTo(tickTime / 2);
    return serving;
  }

  @Override
  Map<String, Object> failover(Cluster cluster) throws IOException, InterruptedException {
    // Only the highest voter ever fails, so the others are of one age, and have done all this
    // often.
    while (warm && serving(cluster).server() != voters) {
      depose(cluster);
    }
    LogLine serving = rest(cluster);
    Server leader = cluster.server(serving.server());
    long busyPercent = sleepMeasuringLoad();

    Instant fault = fail(leader);
    List<LogLine> log = awaitService(fault, cluster.survivorsOf(leader));
    start(cluster, leader.id());

    Map<String, Object> row = new ZooKeeperFailover(leader.id(), voters, fault, log).columns();
    row.put(
        "since_ping_est_ms", Duration.between(serving.time(), fault).toMillis() % (tickTime / 2));
    row.put("cpu_busy_before_pct", busyPercent);
    return row;
  }

  private LogLine serving(Cluster cluster) throws IOException, InterruptedException {
    return ZooKeeperFailover.leaderServing(awaitService(Instant.EPOCH, cluster.servers()));
  }

  /** Brings about an election in which no JVM is lost, by freezing the leader until it is over. */
  private void depose(Cluster cluster) throws IOException, InterruptedException {
    Server leader = cluster.server(serving(cluster).server());
    write(cluster, leader.id());
    Instant frozen = leader.freeze();
    awaitService(frozen, cluster.survivorsOf(leader));
    leader.thaw();
    awaitService(frozen, cluster.servers());
  }

  private List<LogLine> awaitService(Instant since, List<Server> servers)
      throws IOException, InterruptedException {
    return await(
        servers.size() + " servers to serve",
        since,
        servers,
        log -> ZooKeeperFailover.allServe(log, servers.size()));
  }

  /** The share of the whole machine that was busy during the window, in percent. */
  private static long sleepMeasuringLoad() throws InterruptedException {
    OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    // Each reading covers the time since the one before it.
    system.getCpuLoad();
    Thread.sleep(LOAD_WINDOW_MILLIS);
    return Math.round(100 * system.getCpuLoad());
  }

  private static void write(Cluster cluster, int leader) throws IOException, InterruptedException {
    cluster.runBeside(
        leader,
        java(
            "-cp",
            System.getProperty("java.class.path"),
            ZooKeeperSession.class.getName(),
            cluster.address(leader),
            String.valueOf(cluster.port(leader, "client"))));
  }
}
