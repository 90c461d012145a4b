package electsim.core.model;

import static electsim.core.model.InvalidSetting.require;

import java.util.Map;
import java.util.OptionalLong;

/**
 * What lies between the nodes.
 *
 * @param latency one way, for each packet
 * @param rttNanos round trips from site to site, half of which add to the latency
 * @param loss the share of packets that are lost
 * @param bytesPerSecond how fast each host can send; 0 for no limit
 */
public record Network(
    Distribution latency,
    Map<String, Map<String, Long>> rttNanos,
    double loss,
    double bytesPerSecond,
    Transport transport,
    long minRtoNanos,
    long maxRtoNanos) {

  /** Whether the hosts keep connections. */
  public enum Transport {
    TCP,
    DATAGRAM
  }

  public static final Network LAN =
      of(new Distribution.Lognormal(Time.micros(250), Time.millis(1)), Transport.TCP);

  public Network {
    InvalidSetting.requireShare(loss, "loss");
    require(
        bytesPerSecond == 0 || bytesPerSecond >= 1,
        "bandwidth",
        "must be at least a byte a second");
    require(minRtoNanos > 0, "minRto", "must be above zero");
    require(maxRtoNanos >= minRtoNanos, "maxRto", "must be at least minRto");
  }

  /** One site, no loss and no limit on bandwidth. */
  public static Network of(Distribution latency, Transport transport) {
    return new Network(latency, Map.of(), 0, 0, transport, Time.millis(200), Time.seconds(120));
  }

  public Network withLoss(double share) {
    return new Network(
        latency, rttNanos, share, bytesPerSecond, transport, minRtoNanos, maxRtoNanos);
  }

  public Network withRtt(Map<String, Map<String, Long>> nanos) {
    return new Network(latency, nanos, loss, bytesPerSecond, transport, minRtoNanos, maxRtoNanos);
  }

  /** What the distance between two sites adds to a packet's latency. */
  public long distanceNanos(String from, String to) {
    OptionalLong rtt = listed(from, to);
    if (rtt.isEmpty()) {
      rtt = listed(to, from);
    }
    if (rtt.isEmpty() && !rttNanos.isEmpty() && !from.equals(to)) {
      throw new InvalidSetting(
          "rtt",
          from.isEmpty() || to.isEmpty()
              ? "needs every node to have a site"
              : "has no round trip between \"" + from + "\" and \"" + to + "\"; add one");
    }
    return rtt.orElse(0) / 2;
  }

  private OptionalLong listed(String from, String to) {
    Long nanos = rttNanos.getOrDefault(from, Map.of()).get(to);
    return nanos == null ? OptionalLong.empty() : OptionalLong.of(nanos);
  }
}
