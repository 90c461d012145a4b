package electsim.scenarios.format;

import electsim.core.model.Distribution;
import electsim.core.model.Host;
import electsim.scenarios.input.Key;
import electsim.scenarios.input.Scalars;
import electsim.scenarios.input.Section;
import java.util.List;

/** The keys of {@code host}. */
final class HostFormat {
  private static final Key<Distribution> PROCESSING =
      time(
          "processing",
          Host.DEFAULT.processing(),
          "The time to handle a lone message. A node handles one thing at a time.");
  private static final Key<Double> PACKET_SHARE =
      Key.of(
          "packetShare",
          Scalars.SHARE,
          Host.DEFAULT.packetShare(),
          "The part of that time that messages pay only once if they share a packet.");
  private static final Key<Distribution> FSYNC =
      time("fsync", Host.DEFAULT.fsync(), "The time to make writes durable.");
  private static final Key<Double> CLOCK_DRIFT =
      Key.of(
          "clockDrift",
          Scalars.SHARE,
          0,
          "In each trial a clock runs fast or slow by up to this share: 0.0001 is 100 ppm.");
  private static final Key<Distribution> TEARDOWN =
      time(
          "teardown",
          Host.DEFAULT.teardown(),
          "From a process's death until the kernel has closed its sockets.");

  static final Section<Host> SHAPE =
      new Section<>(
          List.of(PROCESSING, PACKET_SHARE, FSYNC, CLOCK_DRIFT, TEARDOWN),
          v ->
              new Host(
                  PROCESSING.get(v),
                  PACKET_SHARE.get(v),
                  FSYNC.get(v),
                  CLOCK_DRIFT.get(v),
                  TEARDOWN.get(v)));

  private HostFormat() {}

  private static Key<Distribution> time(String name, Distribution fallback, String description) {
    return Key.of(name, DistributionFormat.SHAPE, DistributionFormat.write(fallback), description);
  }
}
