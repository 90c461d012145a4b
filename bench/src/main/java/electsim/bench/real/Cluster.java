package electsim.bench.real;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Owns a measurement's processes, ports and files, and removes them however the run ends. */
final class Cluster implements AutoCloseable {
  private final Path folder;
  private final Path logs;
  private final Pattern logFormat;
  private final Map<Integer, Server> servers = new TreeMap<>();
  private final Map<String, Integer> ports = new HashMap<>();
  private final Processes processes = new Processes();
  private Network network = Network.LOOPBACK;
  private boolean closed;

  /** The logs outlive the cluster if they have a folder of their own. */
  Cluster(Pattern logFormat, @Nullable Path logs) throws IOException {
    this.folder = Files.createTempDirectory("electsim-real-");
    this.logs = logs == null ? folder : Files.createDirectories(logs);
    this.logFormat = logFormat;
  }

  /** Gives each of the servers, which have yet to start, a network namespace of its own. */
  Namespaces isolate(List<Integer> ids) throws IOException, InterruptedException {
    Namespaces namespaces = new Namespaces(processes, ids);
    network = namespaces;
    return namespaces;
  }

  String address(int id) {
    return network.address(id);
  }

  /** Runs a command to its end on a server's host. */
  void runBeside(int id, List<String> command) throws IOException, InterruptedException {
    processes.run(network.beside(id, command), "");
  }

  Path folder() {
    return folder;
  }

  /** The port that a server uses for a purpose, the same across its restarts. */
  int port(int id, String purpose) throws IOException {
    String key = purpose + id;
    while (!ports.containsKey(key)) {
      // Below the ephemeral range, so that no outgoing connection takes it while its server is
      // down.
      int port = ThreadLocalRandom.current().nextInt(10_000, 32_000);
      if (!ports.containsValue(port) && isFree(port)) {
        ports.put(key, port);
      }
    }
    return ports.get(key);
  }

  private static boolean isFree(int port) throws IOException {
    try {
      new ServerSocket(port, 1, InetAddress.getLoopbackAddress()).close();
      return true;
    } catch (BindException taken) {
      return false;
    }
  }

  /** Starts a server, after killing its previous run if that is still there. */
  synchronized void start(int id, List<String> command) throws IOException {
    if (servers.containsKey(id)) {
      server(id).kill();
    }
    servers.put(
        id,
        new Server(
            id, processes, network.beside(id, command), logs.resolve(id + ".log"), logFormat));
  }

  Server server(int id) {
    return Objects.requireNonNull(servers.get(id));
  }

  List<Server> servers() {
    return List.copyOf(servers.values());
  }

  List<Server> survivorsOf(Server victim) {
    return servers().stream().filter(server -> server.id() != victim.id()).toList();
  }

  /** What the servers have logged since the millisecond of {@code start}, in order of time. */
  static List<LogLine> logSince(Instant start, List<Server> servers) throws IOException {
    List<LogLine> merged = new ArrayList<>();
    for (Server server : servers) {
      if (!server.isAlive()) {
        throw new IOException("server " + server.id() + " exited" + server.lastWords());
      }
      server.log().stream()
          .filter(line -> line.time().toEpochMilli() >= start.toEpochMilli())
          .forEach(merged::add);
    }
    merged.sort(Comparator.comparing(LogLine::time));
    return merged;
  }

  @Override
  public synchronized void close() throws IOException {
    if (closed) {
      return;
    }
    closed = true;
    processes.endAll();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
