package electsim.bench.real;

import com.sun.management.OperatingSystemMXBean;
import java.io.DataInputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Fails the leader of a real ZooKeeper ensemble. */
@Command(
    name = "bench/real/zookeeper",
    description = "Measures failovers of a real ZooKeeper ensemble on loopback.",
    mixinStandardHelpOptions = true,
    sortOptions = false)
public final class ZooKeeperMeasurement extends Measurement {
  private static final long REST_MILLIS = 2000;
  private static final long LOAD_WINDOW_MILLIS = 500;
  private static final int SESSION_TIMEOUT_MILLIS = 30_000;
  private static final int CLOSE_SESSION = -11;

  @Option(names = "--observers", description = "Observers, beside the voters (default: 0).")
  int observers;

  @Option(names = "--tickTime", description = "In ms (default: ${DEFAULT-VALUE}).")
  int tickTime = 2000;

  @Option(names = "--initLimit", description = "In ticks (default: ${DEFAULT-VALUE}).")
  int initLimit = 10;

  @Option(names = "--syncLimit", description = "In ticks (default: ${DEFAULT-VALUE}).")
  int syncLimit = 5;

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
  Duration timeout() {
    return Duration.ofMillis(tickTime).multipliedBy((long) syncLimit + initLimit);
  }

  @Override
  void boot(Cluster cluster) throws IOException {
    // Highest first, so that the highest voter tends to lead, as it does after any later election.
    for (int id = voters + observers; id >= 1; id--) {
      Path data = Files.createDirectory(cluster.folder().resolve("data" + id));
      Files.writeString(data.resolve("myid"), id + "\n");
      Files.write(configFile(cluster, id), config(cluster, data));
      start(cluster, id);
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
    for (int id = 1; id <= voters + observers; id++) {
      String peers = cluster.port(id, "quorum") + ":" + cluster.port(id, "election");
      String role = id <= voters ? "participant" : "observer";
      String clients = Cluster.HOST + ":" + cluster.port(id, "client");
      lines.add("server." + id + "=" + Cluster.HOST + ":" + peers + ":" + role + ";" + clients);
    }
    return lines;
  }

  private void start(Cluster cluster, int id) throws IOException {
    cluster.start(
        id,
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            // A small, quiet JVM, since all the servers share the machine's cores.
            "-Xmx64m",
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:-UsePerfData",
            "-Djava.io.tmpdir=" + cluster.folder(),
            "-Dlogback.configurationFile=" + serverLogback,
            "-cp",
            serverClasspath,
            "org.apache.zookeeper.server.quorum.QuorumPeerMain",
            configFile(cluster, id).toString()));
  }

  @Override
  Map<String, Object> trial(Cluster cluster) throws IOException, InterruptedException {
    LogLine serving =
        ZooKeeperFailover.leaderServing(awaitService(Instant.EPOCH, cluster.servers()));
    Server leader = cluster.server(serving.server());
    openAndCloseSession(cluster.port(leader.id(), "client"));
    int pingMillis = tickTime / 2;
    Thread.sleep(REST_MILLIS - LOAD_WINDOW_MILLIS);
    sleepUpTo(pingMillis);
    long busyPercent = sleepMeasuringLoad();

    Instant fault = fail(leader);
    List<LogLine> log = awaitService(fault, cluster.survivorsOf(leader));
    start(cluster, leader.id());

    Map<String, Object> row = new ZooKeeperFailover(leader.id(), voters, fault, log).columns();
    row.put("since_ping_est_ms", Duration.between(serving.time(), fault).toMillis() % pingMillis);
    row.put("cpu_busy_before_pct", busyPercent);
    return row;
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

  /** Makes two writes, so that every server holds the same zxid of the present epoch. */
  private static void openAndCloseSession(int port) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      socket.setSoTimeout(SESSION_TIMEOUT_MILLIS);
      // ConnectRequest: protocol version, last zxid seen, timeout, session id, empty password.
      ByteBuffer connect = ByteBuffer.allocate(28);
      connect.putInt(0).putLong(0).putInt(SESSION_TIMEOUT_MILLIS).putLong(0).putInt(0);
      exchange(socket, connect);
      exchange(socket, ByteBuffer.allocate(8).putInt(1).putInt(CLOSE_SESSION));
    }
  }

  private static void exchange(Socket socket, ByteBuffer request) throws IOException {
    ByteBuffer frame = ByteBuffer.allocate(Integer.BYTES + request.capacity());
    socket.getOutputStream().write(frame.putInt(request.capacity()).put(request.flip()).array());
    DataInputStream reply = new DataInputStream(socket.getInputStream());
    reply.skipNBytes(reply.readInt());
  }
}
