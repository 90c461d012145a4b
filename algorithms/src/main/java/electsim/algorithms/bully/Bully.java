package electsim.algorithms.bully;

import electsim.core.api.Algorithm;
import electsim.core.api.Cluster;
import electsim.core.api.Protocol;
import electsim.core.api.Setting;
import electsim.core.api.Tuning;
import electsim.core.model.Time;
import java.util.List;
import java.util.Optional;

/** The highest running voter leads. There are no terms and no quorum. */
public final class Bully implements Algorithm {
  static final Setting<Long> HEARTBEAT =
      Setting.time("heartbeat", Time.millis(50), "Time between the coordinator's heartbeats");
  static final Setting<Long> FAILURE_TIMEOUT =
      Setting.time(
          "failureTimeout", Time.millis(300), "Silence after which the coordinator counts as dead");
  static final Setting<Long> ANSWER_TIMEOUT =
      Setting.time(
          "answerTimeout", Time.millis(100), "Wait for an answer from a higher node, then win");
  static final Setting<Long> COORDINATOR_TIMEOUT =
      Setting.time(
          "coordinatorTimeout",
          Time.millis(250),
          "Wait, after an answer, for the winner's announcement, then start again");

  /** Above this many voters, unspaced announcements make a restart cost millions of messages. */
  static final int STORM_VOTERS = 25;

  static final Setting<Long> ANNOUNCEMENT_GAP =
      Setting.time(
              "announcementGap",
              0,
              "Least time between the highest node's announcements. Default: the textbook's 0 up"
                  + " to "
                  + STORM_VOTERS
                  + " voters, then answerTimeout")
          .orZero()
          .withoutDefault();

  @Override
  public String type() {
    return "bully";
  }

  @Override
  public String summary() {
    return "Textbook Bully: the highest running node leads, with no terms and no quorum";
  }

  @Override
  public List<Setting<?>> settings() {
    return List.of(
        HEARTBEAT, FAILURE_TIMEOUT, ANSWER_TIMEOUT, COORDINATOR_TIMEOUT, ANNOUNCEMENT_GAP);
  }

  @Override
  public Optional<Tuning> tuning() {
    return Optional.of(new BullyTuning());
  }

  @Override
  public Protocol configure(Cluster cluster) {
    return new BullyProtocol(cluster);
  }
}
