package electsim.algorithms.zen;

import static electsim.algorithms.Fixtures.events;
import static electsim.core.model.Time.millis;

import electsim.algorithms.Trials;
import electsim.core.model.Distribution;
import electsim.core.model.Fault;
import electsim.core.model.Host;
import electsim.core.model.Network;
import electsim.core.model.Setup;
import electsim.core.trace.TraceEvent;
import electsim.core.trace.TraceEvent.Noted;
import electsim.core.trace.TraceEvent.Sent;
import electsim.core.trace.TraceEvent.StateChanged;
import java.util.List;
import java.util.stream.Stream;

/** Clusters in which node 1 is master and every packet takes a millisecond, and their traces. */
final class Zens {
  static final long DELAY = millis(1);
  static final long ROUND_TRIP = 2 * DELAY;

  private Zens() {}

  static Setup.Builder cluster(int voters, Fault... faults) {
    return Setup.voters(voters)
        .initialLeader(1)
        .host(Host.INSTANT)
        .network(Network.of(Distribution.constant(DELAY), Network.Transport.TCP))
        .faults(faults);
  }

  static Trials zen(Setup.Builder setup) {
    return Trials.of(new Zen(), setup);
  }

  static Stream<StateChanged> states(List<TraceEvent> trace, int node) {
    return events(trace, StateChanged.class).stream().filter(event -> event.node() == node);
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

  /** When the node made remarks that contain the words. */
  static List<Long> noted(List<TraceEvent> trace, int node, String words) {
    return events(trace, Noted.class).stream()
        .filter(event -> event.node() == node && event.text().contains(words))
        .map(Noted::atNanos)
        .toList();
  }

  /** When the node sent messages of a type. */
  static List<Long> sent(List<TraceEvent> trace, int node, Class<?> type) {
    return events(trace, Sent.class).stream()
        .filter(event -> event.from() == node && type.isInstance(event.message()))
        .map(Sent::atNanos)
        .toList();
  }
}
