package electsim.scenarios.format;

import com.fasterxml.jackson.databind.node.ObjectNode;
import electsim.core.model.Distribution;
import electsim.core.model.Network;
import electsim.core.model.Time;
import electsim.scenarios.input.Change;
import electsim.scenarios.input.Key;
import electsim.scenarios.input.MapOf;
import electsim.scenarios.input.Scalars;
import electsim.scenarios.input.Section;
import electsim.scenarios.input.Shape;
import electsim.scenarios.input.Units;
import electsim.scenarios.input.Value;
import java.util.List;
import java.util.Map;

/** The keys of {@code network}. */
final class NetworkFormat {
  private static final Key<Distribution> LATENCY =
      Key.of(
          "latency",
          DistributionFormat.SHAPE,
          DistributionFormat.write(Network.LAN.latency()),
          "One way, for each packet.");
  static final Key<Map<String, Map<String, Long>>> RTT =
      Key.optional(
          "rtt",
          new RoundTrips(),
          "Round trips between sites, or a CSV file of them. Half of one adds to the latency.");
  private static final Key<Double> LOSS =
      Key.of("loss", Scalars.SHARE, 0, "The share of packets that are lost.");
  private static final Key<Double> BANDWIDTH =
      Key.optional("bandwidth", Units.BANDWIDTH, "How fast a host can send. Left out, no limit.");
  private static final Key<Network.Transport> TRANSPORT =
      Key.of(
          "transport",
          Scalars.choice(Network.Transport.class),
          Scalars.word(Network.LAN.transport()),
          "Ordered connections, or messages that may be lost and reordered.");
  private static final Key<Long> MIN_RTO =
      Key.of(
          "minRto",
          Units.PERIOD,
          Time.format(Network.LAN.minRtoNanos()),
          "TCP's first wait before it sends a lost packet again.");
  private static final Key<Long> MAX_RTO =
      Key.of(
          "maxRto",
          Units.PERIOD,
          Time.format(Network.LAN.maxRtoNanos()),
          "The longest that this wait grows by doubling.");

  static final Section<Network> SHAPE =
      new Section<>(
          List.of(LATENCY, RTT, LOSS, BANDWIDTH, TRANSPORT, MIN_RTO, MAX_RTO),
          v ->
              new Network(
                  LATENCY.get(v),
                  RTT.find(v).orElse(Map.of()),
                  LOSS.get(v),
                  BANDWIDTH.find(v).orElse(0.0),
                  TRANSPORT.get(v),
                  MIN_RTO.get(v),
                  MAX_RTO.get(v)));

  private NetworkFormat() {}

  /** A table from site to site. A file's path has been replaced by its table before this reads. */
  private static final class RoundTrips implements Shape<Map<String, Map<String, Long>>> {
    private final Shape<Map<String, Map<String, Long>>> table =
        new MapOf<>(new MapOf<>(Units.TIME));

    @Override
    public Map<String, Map<String, Long>> read(Value value) {
      return table.read(value);
    }

    /** A pair that is listed one way only is changed there, so that it stays symmetric. */
    @Override
    public Value change(Value value, String path, Change change) {
      String from =
          Change.firstKey(path, value.fields().keySet()).orElseGet(() -> Change.firstStep(path));
      if (from.equals(path)) {
        return value.with(from, change.value());
      }
      String to = path.substring(from.length() + 1);
      return value.objectAt(from).find(to).isEmpty() && value.objectAt(to).find(from).isPresent()
          ? value.with(to, value.objectAt(to).with(from, change.value()))
          : value.with(from, value.objectAt(from).with(to, change.value()));
    }

    @Override
    public ObjectNode schema() {
      return Shape.anyOf(Shape.schemaOf("string"), table.schema());
    }
  }
}
