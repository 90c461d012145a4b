package electsim.core.model;

import static electsim.core.model.InvalidSetting.require;

/**
 * The machine under a node.
 *
 * @param processing the time to handle a message that has a packet to itself; a node handles one
 *     thing at a time
 * @param packetShare the part of that time that the packet takes, once for all the messages in it
 * @param fsync the time to make writes durable
 * @param clockDrift in each trial the clock runs fast or slow by a uniform share of at most this
 * @param teardown from a process's death until the kernel has closed its sockets
 */
public record Host(
    Distribution processing,
    double packetShare,
    Distribution fsync,
    double clockDrift,
    Distribution teardown) {
  private static final double PACKET_SHARE = 0.5;

  public static final Host DEFAULT =
      of(Distribution.constant(Time.micros(20)), Distribution.constant(Time.millis(1)));

  /** A host on which nothing takes any time. */
  public static final Host INSTANT = of(Distribution.zero(), Distribution.zero());

  public Host {
    InvalidSetting.requireShare(packetShare, "packetShare");
    require(
        clockDrift >= 0 && clockDrift <= 0.5,
        "clockDrift",
        "must be a share from 0 to 0.5, such as 0.0001 for 100 ppm either way");
  }

  public Host(
      Distribution processing, Distribution fsync, double clockDrift, Distribution teardown) {
    this(processing, PACKET_SHARE, fsync, clockDrift, teardown);
  }

  public static Host of(Distribution processing, Distribution fsync) {
    return new Host(processing, fsync, 0, Distribution.zero());
  }
}
