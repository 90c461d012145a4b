package electsim.algorithms.elastic;

import static electsim.algorithms.Fixtures.events;
import static electsim.core.model.Time.millis;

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
public final class Clusters {
  public static final long DELAY = millis(1);
  public static final long ROUND_TRIP = 2 * DELAY;

  private Clusters() {}

  public static Setup.Builder cluster(int voters, Fault... faults) {
    return Setup.voters(voters)
        .initialLeader(1)
        .host(Host.INSTANT)
        .network(Network.of(Distribution.constant(DELAY), Network.Transport.TCP))
        .faults(faults);
  }

  public static Stream<StateChanged> states(List<TraceEvent> trace, int node) {
    return events(trace, StateChanged.class).stream().filter(event -> event.node() == node);
  }

  /** When the node made remarks that contain the words. */
  public static List<Long> noted(List<TraceEvent> trace, int node, String words) {
    return events(trace, Noted.class).stream()
        .filter(event -> event.node() == node && event.text().contains(words))
        .map(Noted::atNanos)
        .toList();
  }

  /** When the node sent messages of a type. */
  public static List<Long> sent(List<TraceEvent> trace, int node, Class<?> type) {
    return events(trace, Sent.class).stream()
        .filter(event -> event.from() == node && type.isInstance(event.message()))
        .map(Sent::atNanos)
        .toList();
  }
}
