package electsim.algorithms.zookeeper;

import electsim.core.api.Setting;
import electsim.core.api.Settings;
import electsim.core.model.Distribution;
import java.util.List;

/**
 * The time that a server spends on its own work between the steps of the protocol. These times
 * decide two races: whether an early vote is thrown away, and whether a dial finds the winner's
 * port open. The defaults come from the logs of a warm ensemble of ZooKeeper 3.9.6, as
 * docs/algorithms/zookeeper.md shows.
 */
record Overheads(
    Distribution roleShutdown,
    Distribution youngServerLag,
    Distribution electionStart,
    Distribution portOpening,
    Distribution dialStart,
    Distribution learnerSync,
    Distribution pipelineStart) {

  static final Setting<Distribution> ROLE_SHUTDOWN =
      Setting.overhead("roleShutdown", 3, 9, "From losing the leader or the quorum to looking");
  static final Setting<Distribution> YOUNG_SERVER_LAG =
      Setting.distribution(
              "youngServerLag",
              Distribution.zero(),
              "Added to the first roleShutdown of a stable start's highest follower, to model one"
                  + " that has just been restarted")
          .orZero();
  static final Setting<Distribution> ELECTION_START =
      Setting.overhead("electionStart", 2.5, 5, "From looking to the first vote");
  static final Setting<Distribution> PORT_OPENING =
      Setting.overhead("portOpening", 1, 2.4, "From winning to an open quorum port");
  static final Setting<Distribution> DIAL_START =
      Setting.overhead("dialStart", 2, 6, "From choosing a leader to dialling it");
  static final Setting<Distribution> LEARNER_SYNC =
      Setting.overhead(
          "learnerSync", 2, 7.5, "A learner's work on NEWLEADER, without snapshot and fsyncs");
  static final Setting<Distribution> PIPELINE_START =
      Setting.overhead("pipelineStart", 5, 12, "From a synchronised quorum to serving");

  static final List<Setting<?>> SETTINGS =
      List.of(
          ROLE_SHUTDOWN,
          YOUNG_SERVER_LAG,
          ELECTION_START,
          PORT_OPENING,
          DIAL_START,
          LEARNER_SYNC,
          PIPELINE_START);

  static Overheads of(Settings settings) {
    return new Overheads(
        settings.get(ROLE_SHUTDOWN),
        settings.get(YOUNG_SERVER_LAG),
        settings.get(ELECTION_START),
        settings.get(PORT_OPENING),
        settings.get(DIAL_START),
        settings.get(LEARNER_SYNC),
        settings.get(PIPELINE_START));
  }
}
