package electsim.algorithms.kraft;

import static electsim.algorithms.Fixtures.events;

import electsim.algorithms.Trials;
import electsim.core.model.Effect.How;
import electsim.core.model.Fault;
import electsim.core.model.Setup;
import electsim.core.model.Target;
import electsim.core.trace.TraceEvent;
import java.util.List;

/** What the tests of KRaft share. */
final class Quorums {
  private Quorums() {}

  static Trials kraft(Setup.Builder setup) {
    return Trials.of(new KRaft(), setup);
  }

  /** So many voters, of which node 1 leads. */
  static Setup.Builder ledBy1(int voters) {
    return Setup.voters(voters).initialLeader(1);
  }

  static Trials losingTheLeader(int voters, How how) {
    return kraft(ledBy1(voters).faults(Fault.stop(how, Target.Word.LEADER)));
  }

  static double splitShare(Trials trials) {
    return trials.outages(500).stream().filter(outage -> outage.rounds() > 1).count() / 500.0;
  }

  /** The changes, from time zero on, into states whose description begins so. */
  static List<TraceEvent.StateChanged> became(List<TraceEvent> trace, String state) {
    return events(trace, TraceEvent.StateChanged.class).stream()
        .filter(change -> change.atNanos() >= 0 && change.state().startsWith(state))
        .toList();
  }

  /** The messages of a type that were sent from time zero on. */
  static List<TraceEvent.Sent> sent(List<TraceEvent> trace, Class<? extends Rpc> type) {
    return events(trace, TraceEvent.Sent.class).stream()
        .filter(sent -> sent.atNanos() >= 0 && type.isInstance(sent.message()))
        .toList();
  }
}
