package electsim.algorithms.opensearch;

import electsim.core.api.Setting;
import electsim.core.api.Settings;
import electsim.core.model.Distribution;
import java.util.List;

/**
 * The time that a node spends on its own work between the steps of the protocol. After a kill it is
 * most of the failover. The defaults come from the logs of OpenSearch 2.19.7, as
 * docs/algorithms/opensearch.md shows.
 */
record Overheads(
    Distribution handOff,
    Distribution probeStart,
    Distribution firstState,
    Distribution stateComputation,
    Distribution stateStorage,
    Distribution stateApplication) {

  static final Setting<Distribution> HAND_OFF =
      Setting.overhead("handOff", 0.5, 3, "From a request's arrival until a pool's thread has it");
  static final Setting<Distribution> PROBE_START =
      Setting.overhead("probeStart", 8, 40, "From deciding to probe an address to dialling it");
  static final Setting<Distribution> FIRST_STATE =
      Setting.overhead("firstState", 5, 20, "From winning to publishing the first state");
  static final Setting<Distribution> STATE_COMPUTATION =
      Setting.overhead("stateComputation", 1.5, 6, "A leader's work on each later state");
  static final Setting<Distribution> STATE_STORAGE =
      Setting.overhead(
          "stateStorage", 6, 25, "An eligible node's work to store a state, without the fsync");
  static final Setting<Distribution> STATE_APPLICATION =
      Setting.overhead("stateApplication", 2, 8, "A node's work to apply a committed state");

  static final List<Setting<?>> SETTINGS =
      List.of(
          HAND_OFF, PROBE_START, FIRST_STATE, STATE_COMPUTATION, STATE_STORAGE, STATE_APPLICATION);

  static Overheads of(Settings settings) {
    return new Overheads(
        settings.get(HAND_OFF),
        settings.get(PROBE_START),
        settings.get(FIRST_STATE),
        settings.get(STATE_COMPUTATION),
        settings.get(STATE_STORAGE),
        settings.get(STATE_APPLICATION));
  }
}
