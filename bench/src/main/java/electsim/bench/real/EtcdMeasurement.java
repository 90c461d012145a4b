package electsim.bench.real;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Fails the leader of a real etcd cluster. */
@Command(
    name = "bench/real/etcd",
    description = "Measures failovers of a real etcd cluster on this machine.",
    mixinStandardHelpOptions = true,
    sortOptions = false)
public final class EtcdMeasurement extends Measurement {
  /** The phase of this period decides when a stream dies in a cut. */
  private static final long KEEP_ALIVE_MILLIS = 5000 / 3;

  @Option(names = "--heartbeat-interval", description = "In ms (default: ${DEFAULT-VALUE}).")
  int heartbeatMillis = 100;

  @Option(names = "--election-timeout", description = "In ms (default: ${DEFAULT-VALUE}).")
  int electionMillis = 1000;

  @Option(names = "--pre-vote", arity = "1", description = "true (the default) or false.")
  boolean preVote = true;

  @Option(names = "--etcd", description = "The server program (default: etcd, on the PATH).")
  String program = "etcd";

  /** The term of the previous trial's winner, or 0 before the first. */
  private long lastTerm;

  public static void main(String[] args) {
    main(new EtcdMeasurement(), args);
  }

  @Override
  Pattern logFormat() {
    return Pattern.compile(".*?\"ts\":\"(?<time>[^\"]+)\".*?\"msg\":\"(?<message>[^\"]*)\"");
  }

  @Override
  void checkOptions() {
    require(heartbeatMillis >= 1, "--heartbeat-interval must be at least 1");
    require(
        electionMillis >= 5L * heartbeatMillis && electionMillis <= 50_000,
        "etcd needs an --election-timeout from five heartbeats to 50000");
  }

  @Override
  Duration timeout() {
    return Duration.ofMillis(4L * electionMillis);
  }

  @Override
  List<Integer> ids() {
    return IntStream.range(0, voters).boxed().toList();
  }

  @Override
  CutStory.Phrases phrases() {
    return EtcdFailover.PHRASES;
  }

  @Override
  void boot(Cluster cluster) throws IOException, InterruptedException {
    for (int id : ids()) {
      sleepUpTo(heartbeatMillis);
      start(cluster, id);
    }
  }

  private void start(Cluster cluster, int id) throws IOException {
    StringJoiner members = new StringJoiner(",");
    for (int member : ids()) {
      members.add("m" + member + "=" + url(cluster, member, "peer"));
    }
    cluster.start(
        id,
        List.of(
            program,
            "--name=m" + id,
            "--data-dir=" + cluster.folder().resolve("data" + id),
            "--listen-peer-urls=" + url(cluster, id, "peer"),
            "--initial-advertise-peer-urls=" + url(cluster, id, "peer"),
            "--listen-client-urls=" + url(cluster, id, "client"),
            "--advertise-client-urls=" + url(cluster, id, "client"),
            "--initial-cluster=" + members,
            "--heartbeat-interval=" + heartbeatMillis,
            "--election-timeout=" + electionMillis,
            "--pre-vote=" + preVote,
            "--logger=zap",
            "--log-outputs=stderr"));
  }

  private static String url(Cluster cluster, int id, String purpose) throws IOException {
    return "http://" + cluster.address(id) + ":" + cluster.port(id, purpose);
  }

  @Override
  Map<String, Object> failover(Cluster cluster) throws IOException, InterruptedException {
    LogLine oldWin = rest(cluster);
    Server leader = cluster.server(oldWin.server());

    Instant fault = fail(leader);
    List<Server> survivors = cluster.survivorsOf(leader);
    List<LogLine> log = awaitAgreement(fault, survivors);
    LogLine win = EtcdFailover.agreedWin(log, survivors.size()).orElseThrow();
    sleepUpTo(2L * heartbeatMillis);
    start(cluster, leader.id());

    Map<String, Object> row = new EtcdFailover(oldWin, fault, log).columns(win);
    row.put("unprovoked_terms", lastTerm == 0 ? 0 : EtcdFailover.term(oldWin) - lastTerm);
    lastTerm = EtcdFailover.term(win);
    return row;
  }

  /** Returns the leader's win. */
  @Override
  LogLine rest(Cluster cluster) throws IOException, InterruptedException {
    List<Server> servers = cluster.servers();
    while (true) {
      List<LogLine> before = awaitAgreement(Instant.EPOCH, servers);
      LogLine win = EtcdFailover.agreedWin(before, voters).orElseThrow();
      Thread.sleep(electionMillis * 3L / 2);
      sleepUpTo(3L * heartbeatMillis);
      sleepUpTo(cut == null ? 0 : KEEP_ALIVE_MILLIS);
      List<LogLine> after = Cluster.logSince(Instant.EPOCH, servers);
      if (EtcdFailover.agreedWin(after, voters).filter(win::equals).isPresent()) {
        return win;
      }
    }
  }

  private List<LogLine> awaitAgreement(Instant since, List<Server> servers)
      throws IOException, InterruptedException {
    return await(
        "the members to agree on a leader",
        since,
        servers,
        log -> EtcdFailover.agreedWin(log, servers.size()).isPresent());
  }
}
