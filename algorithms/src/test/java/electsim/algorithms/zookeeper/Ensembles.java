package electsim.algorithms.zookeeper;

import static electsim.algorithms.Fixtures.events;
import static electsim.algorithms.Fixtures.stop;
import static electsim.algorithms.Fixtures.targets;

import electsim.algorithms.Trials;
import electsim.core.api.Message;
import electsim.core.model.Distribution;
import electsim.core.model.Effect;
import electsim.core.model.Effect.How;
import electsim.core.model.Fault;
import electsim.core.model.Network;
import electsim.core.model.Setup;
import electsim.core.model.Time;
import electsim.core.trace.TraceEvent;
import electsim.core.trace.TraceEvent.Noted;
import electsim.core.trace.TraceEvent.Sent;
import java.util.List;

/** The words in which these tests tell their stories. */
final class Ensembles {
  private Ensembles() {}

  /** Voters led by the highest of them. */
  static Setup.Builder ensemble(int voters) {
    return Setup.voters(voters).initialLeader(voters);
  }

  static Trials zookeeper(Setup.Builder setup) {
    return Trials.of(new ZooKeeper(), setup);
  }

  static Trials optimized(Setup.Builder setup) {
    return Trials.of(new ZooKeeperOptimized(), setup);
  }

  static Fault kill(int... ids) {
    return stop(How.KILL, ids);
  }

  static Fault isolate(int... ids) {
    return Fault.of(new Effect.Partition(List.of(targets(ids))));
  }

  static Distribution exactly(double millis) {
    return Distribution.constant(Time.millis(millis));
  }

  static Network latency(double millis) {
    return Network.of(exactly(millis), Network.Transport.TCP);
  }

  static double median(double[] ascending) {
    return ascending[ascending.length / 2];
  }

  static double millis(long nanos) {
    return Time.toMillis((double) nanos);
  }

  static List<Sent> sent(List<TraceEvent> trace, Class<? extends Message> type) {
    return events(trace, Sent.class).stream().filter(s -> type.isInstance(s.message())).toList();
  }

  static List<Noted> notes(List<TraceEvent> trace, String words) {
    return events(trace, Noted.class).stream().filter(n -> n.text().contains(words)).toList();
  }
}
