package electsim.algorithms.zookeeper;

import electsim.core.api.Release;
import electsim.core.api.Setting;
import electsim.core.api.Settings;
import electsim.core.model.Time;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** All that differs between ZooKeeper's releases and bears on the times. */
record Version(Release release) {
  static final Setting<String> SETTING =
      Setting.version(
          "3.9",
          List.of("3.4", "3.5", "3.6", "3.7", "3.8", "3.9"),
          "ZooKeeper's version, such as 3.4 or 3.5.7");

  private static final Version LATEST = new Version(Release.parse("3.x").orElseThrow());

  /** A setting that came with 3.{@code minor}, and the constant that it replaced. */
  private record Newer(Setting<?> setting, int minor, Object constant) {}

  private static final List<Newer> NEWER =
      List.of(
          new Newer(Config.STANDALONE, 5, true),
          new Newer(Config.SNAPSHOT_SIZE_FACTOR, 5, 0.0),
          new Newer(Config.COMMIT_LOG_COUNT, 6, 500),
          new Newer(Config.REDIAL, 6, Time.SECOND),
          new Newer(ElectionConfig.MIN_WAIT, 6, Time.millis(200)),
          new Newer(ElectionConfig.MAX_WAIT, 6, Time.MINUTE),
          new Newer(ElectionConfig.OBSERVER_DELAY, 6, 0L));

  static Version of(Settings settings) {
    return settings.find(SETTING).isPresent() ? new Version(settings.release(SETTING)) : LATEST;
  }

  /** The settings as this release takes them: it ignores those that came later. */
  Settings inEffect(Settings settings) {
    Map<String, Object> constants = new HashMap<>();
    lacking().forEach(newer -> constants.put(newer.setting.name(), newer.constant));
    return settings.with(constants);
  }

  /** Names the settings that were changed to no effect. */
  List<String> warnings(Settings settings) {
    Stream<Setting<?>> changed =
        lacking()
            .filter(newer -> !settings.get(newer.setting).equals(newer.constant))
            .<Setting<?>>map(Newer::setting)
            .filter(setting -> !settings.get(setting).equals(setting.defaultValue()));
    Stream<Setting<?>> dialLimit =
        Stream.<Setting<?>>of(Config.DIAL_LIMIT)
            .filter(setting -> dialsLeaderBySyncLimit() && settings.find(setting).isPresent());
    return Stream.concat(changed, dialLimit)
        .map(each -> "ZooKeeper %s has no %s, and ignores it.".formatted(release, each.name()))
        .toList();
  }

  private Stream<Newer> lacking() {
    return NEWER.stream().filter(newer -> release.isBefore(3, newer.minor));
  }

  boolean hasReconfig() {
    return !release.isBefore(3, 5);
  }

  /** One dial to the winner may take {@code syncLimit}, and not all the time that is left. */
  boolean dialsLeaderBySyncLimit() {
    return release.isBefore(3, 6);
  }

  /** Only their number limits the dials to the winner, and not {@code initLimit} too. */
  boolean dialsLeaderWithoutDeadline() {
    return release.isBefore(3, 5, 1);
  }

  /** Notifications wait while any peer's election port is being dialled (ZOOKEEPER-3756). */
  boolean dialsPeersInTurn() {
    return release.isBefore(3, 5, 8) || isEarly(6, 1);
  }

  /** A LEADING notification confirms a leader only once it has been filed, so not by itself. */
  boolean confirmsLeaderLate() {
    return release.isBefore(3, 6);
  }

  /**
   * The tree is dropped with every role, loaded again before the vote, and written by every learner
   * that joins, even after a DIFF (ZOOKEEPER-2678).
   */
  boolean reloadsTree() {
    return release.isBefore(3, 4, 10) || isEarly(5, 3);
  }

  /** The winner writes a snapshot before it accepts learners. */
  boolean winnerWritesSnapshot() {
    return release.isBefore(3, 4, 6) || !release.isBefore(3, 5);
  }

  /** Whether it is of the series 3.{@code minor}, and before that series got a fix. */
  private boolean isEarly(int minor, int fixedPatch) {
    return release.minor() == minor && release.patch() < fixedPatch;
  }
}
