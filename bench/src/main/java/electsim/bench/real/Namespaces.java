package electsim.bench.real;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A network namespace for each server, and one for the bridge that joins them. The namespaces have
 * no names, so the kernel removes each with its last process, and the machine's own network is
 * never touched. Packets are dropped on the bridge, which to the servers is pure silence.
 */
final class Namespaces implements Network {
  private static final int BRIDGE = -1;

  private final Processes processes;

  /** The process that holds each namespace open. */
  private final Map<Integer, Long> holders = new HashMap<>();

  Namespaces(Processes processes, List<Integer> ids) throws IOException, InterruptedException {
    this.processes = processes;
    create(BRIDGE);
    ip(BRIDGE, "link add br0 type bridge", "link set br0 up");
    for (int id : ids) {
      ip(
          BRIDGE,
          "link add %s type veth peer name eth0 netns %s".formatted(port(id), create(id)),
          "link set %s master br0 up".formatted(port(id)));
      ip(id, "link set lo up", "address add " + address(id) + "/24 dev eth0", "link set eth0 up");
    }
  }

  private long create(int id) throws IOException {
    Process holder =
        processes.start(
            new ProcessBuilder("unshare", "--net", "sh", "-c", "echo; read _")
                .redirectError(ProcessBuilder.Redirect.INHERIT));
    if (holder.getInputStream().read() < 0) {
      throw new IOException("cannot make a network namespace, which takes root");
    }
    holders.put(id, holder.pid());
    return holder.pid();
  }

  private void ip(int id, String... commands) throws IOException, InterruptedException {
    processes.run(beside(id, List.of("ip", "-batch", "-")), String.join("\n", commands));
  }

  /** The bridge's end of a server's cable. */
  static String port(int id) {
    return "server" + id;
  }

  @Override
  public String address(int id) {
    return "10.0.0." + (100 + id);
  }

  @Override
  public List<String> beside(int id, List<String> command) {
    String holder = Objects.requireNonNull(holders.get(id)).toString();
    return Stream.concat(Stream.of("nsenter", "--net", "--target", holder), command.stream())
        .toList();
  }

  /**
   * Drops a share of the IP packets that any of the nftables expressions matches, each on a draw of
   * its own, and returns the time. ARP still passes, or senders would learn that there is no route.
   */
  Instant drop(List<String> matches, double share) throws IOException, InterruptedException {
    String chance = share < 1 ? "numgen random mod 1000000 < " + Math.round(share * 1e6) : "";
    StringBuilder rules = new StringBuilder();
    matches.forEach(match -> rules.append("ether type ip %s %s drop\n".formatted(match, chance)));
    return nft(
        "table bridge cut {\nchain forward {\ntype filter hook forward priority 0;\n%s}\n}"
            .formatted(rules));
  }

  Instant heal() throws IOException, InterruptedException {
    return nft("delete table bridge cut");
  }

  private Instant nft(String script) throws IOException, InterruptedException {
    return processes.run(beside(BRIDGE, List.of("nft", "--file", "-")), script);
  }

  /** Records each packet as it enters the bridge and, unless it is dropped, as it leaves. */
  void capture(Path file) throws IOException, InterruptedException {
    List<String> tcpdump =
        List.of("tcpdump", "-i", "any", "--immediate-mode", "-U", "-s", "256", "-w", "-", "ip");
    Process process =
        processes.start(new ProcessBuilder(beside(BRIDGE, tcpdump)).redirectOutput(file.toFile()));
    if (process.waitFor(1, TimeUnit.SECONDS)) {
      throw new IOException("cannot capture: " + Processes.text(process.getErrorStream()));
    }
  }
}
