package electsim.bench.real;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A fault of the network, as the command line states it. */
final class Cut {
  enum Links {
    LEADER,
    TO_LEADER,
    FROM_LEADER,
    FOLLOWER,
    ALL;

    /** As the command line spells it. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /** When a cut began and ended. */
  record Span(Instant start, Instant heal) {}

  @Option(
      names = "--cut",
      required = true,
      description = "Instead of a signal, drop packets on these links: ${COMPLETION-CANDIDATES}.")
  Links links = Links.LEADER;

  @Option(names = "--for", required = true, description = "How long the cut lasts, in ms.")
  int millis;

  @Option(names = "--spread", description = "Add a random time below this many ms to each cut.")
  int spreadMillis;

  @Option(names = "--loss", description = "The share of packets that is dropped (default: 1).")
  double loss = 1;

  @Option(names = "--capture", description = "A file to create, with every packet in pcap format.")
  @Nullable Path capture;

  /** Makes the cut, waits, and heals it. */
  Span apply(Namespaces network, int leader, int follower)
      throws IOException, InterruptedException {
    Instant start = network.drop(matches(leader, follower), loss);
    Instant due = start.plusMillis(millis).minus(Processes.LEAD_IN);
    Thread.sleep(Math.max(0, Duration.between(Instant.now(), due).toMillis()));
    Measurement.sleepUpTo(spreadMillis);
    return new Span(start, network.heal());
  }

  private List<String> matches(int leader, int follower) {
    return switch (links) {
      case LEADER -> List.of(from(leader), to(leader));
      case TO_LEADER -> List.of(to(leader));
      case FROM_LEADER -> List.of(from(leader));
      case FOLLOWER -> List.of(from(follower), to(follower));
      case ALL -> List.of("");
    };
  }

  private static String from(int id) {
    return "iifname " + Namespaces.port(id);
  }

  private static String to(int id) {
    return "oifname " + Namespaces.port(id);
  }
}
