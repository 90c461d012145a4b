package electsim.algorithms.raft;

import static electsim.algorithms.Fixtures.targets;

import electsim.core.model.Distribution;
import electsim.core.model.Effect;
import electsim.core.model.Fault;
import electsim.core.model.Host;
import electsim.core.model.Network;
import electsim.core.model.Setup;
import electsim.core.model.Target;
import electsim.core.model.Time;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.List;

/** Clusters, faults and statistics that the Raft tests share. */
final class Setups {
  private Setups() {}

  /** So many voters on the default LAN, whose leader's host dies at time zero. */
  static Setup.Builder failover(int voters) {
    return Setup.voters(voters).faults(crash(Target.Word.LEADER));
  }

  /** Takes all time out of a set-up but this latency. */
  static Setup.Builder onlyLatency(Setup.Builder setup, Distribution latency) {
    return setup.host(Host.INSTANT).network(Network.of(latency, Network.Transport.DATAGRAM));
  }

  static Fault crash(Target... targets) {
    return Fault.stop(Effect.How.CRASH, targets);
  }

  static Fault stall(Target target, double seconds) {
    return Fault.of(new Effect.SlowDisk(List.of(target), null)).lasting(Time.seconds(seconds));
  }

  static Target[] ids(int... ids) {
    return targets(ids).toArray(Target[]::new);
  }

  static Distribution fixed(double millis) {
    return Distribution.constant(Time.millis(millis));
  }

  static Distribution between(double minMillis, double maxMillis) {
    return Distribution.uniform(Time.millis(minMillis), Time.millis(maxMillis));
  }

  static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }

  static double percentile(double[] sorted, double share) {
    return sorted[(int) (share * sorted.length)];
  }
}
