package electsim.importer.cluster;

import electsim.core.api.Release;
import electsim.importer.wrapping.Image;

/** Confluent's images are tagged with its own release, which holds a Kafka and a ZooKeeper. */
public final class ConfluentPlatform {
  private ConfluentPlatform() {}

  public static boolean made(Image image) {
    return image.isFrom("confluent") || image.name().startsWith("cp-");
  }

  /** Release 7.5 holds Kafka 3.5, and 8.0 holds 4.0. No earlier one ran KRaft in earnest. */
  public static Version kafka(Image image) {
    return image
        .release()
        .filter(own -> own.major() >= 7)
        .map(own -> inside(own, (own.major() - 4) + "." + own.minor()))
        .orElse(Version.UNKNOWN);
  }

  /** The ZooKeeper that came with the release's Kafka. */
  public static Version zooKeeper(Image image) {
    return image.release().map(own -> inside(own, zooKeeper(own))).orElse(Version.UNKNOWN);
  }

  private static String zooKeeper(Release platform) {
    if (platform.isBefore(5, 4)) {
      return "3.4";
    } else if (platform.isBefore(6, 0)) {
      return "3.5.7";
    } else if (platform.isBefore(7, 0)) {
      return "3.5";
    }
    return platform.isBefore(7, 6) ? "3.6" : "3.8";
  }

  private static Version inside(Release platform, String release) {
    return Version.assumed(release, "that of Confluent's release " + platform);
  }
}
