package electsim.algorithms.zen;

import static electsim.algorithms.elastic.Clusters.states;

import electsim.algorithms.Trials;
import electsim.core.model.Setup;
import electsim.core.trace.TraceEvent;
import electsim.core.trace.TraceEvent.StateChanged;
import java.util.List;
import java.util.stream.Stream;

/** Runs Zen, and finds its nodes' ids in traces. */
final class Zens {
  private Zens() {}

  static Trials zen(Setup.Builder setup) {
    return Trials.of(new Zen(), setup);
  }

  /** The node's id, as its last state shows it. Such ids sort as the real ones do. */
  static String id(List<TraceEvent> trace, int node) {
    return ids(trace, node).reduce((first, second) -> second).orElseThrow();
  }

  static Stream<String> ids(List<TraceEvent> trace, int node) {
    return states(trace, node)
        .map(StateChanged::state)
        .filter(state -> state.contains("#"))
        .map(state -> state.substring(state.lastIndexOf('#') + 1))
        .distinct();
  }
}
