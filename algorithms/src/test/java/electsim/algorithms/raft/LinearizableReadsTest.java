package electsim.algorithms.raft;

import static electsim.algorithms.raft.Setups.proxy;
import static org.assertj.core.api.Assertions.assertThat;

import electsim.algorithms.Trials;
import electsim.algorithms.raft.RaftMessage.Relayed;
import electsim.algorithms.raft.etcd.Etcd;
import electsim.algorithms.raft.hashicorp.Consul;
import electsim.algorithms.raft.optimized.RaftOptimized;
import electsim.algorithms.raft.plain.Raft;
import electsim.core.api.Algorithm;
import electsim.core.api.Clients;
import electsim.core.api.Context;
import electsim.core.api.Log;
import electsim.core.api.Node;
import electsim.core.api.Protocol;
import electsim.core.api.Request;
import electsim.core.engine.Simulator;
import electsim.core.model.Demand;
import electsim.core.model.Setup;
import electsim.core.model.Time;
import electsim.core.model.Workload;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Under random faults, a read sees all that any node had applied when it arrived. */
class LinearizableReadsTest {
  private final Map<Request, Long> owedLength = new HashMap<>();
  private final Map<Request, Long> relayedLength = new HashMap<>();
  private long longestApplied;
  private int answered;
  private int stale;

  @Test
  void noReadIsStale() {
    run(new Raft(), Map.of());
    run(new RaftOptimized(), Map.of("forwarding", true));
    run(new Etcd(), Map.of());
    run(new Consul(), Map.of("raft_multiplier", 1));
    assertThat(answered).isGreaterThan(2_000);
    assertThat(stale).isZero();
  }

  @Test
  void anUnsafeQuorumGivesStaleReads() {
    run(new Raft(), Map.of("quorum", 1));
    assertThat(stale).isPositive();
  }

  private void run(Algorithm algorithm, Map<String, ?> settings) {
    for (long seed = 0; seed < 25; seed++) {
      Trials trials = Trials.random(algorithm, settings, seed);
      Protocol protocol = trials.protocol();
      double rate = 10.0 * Time.SECOND / protocol.detectionNanos();
      Workload mixed = Workload.of(new Demand.OpenLoop(rate, rate, Demand.Arrivals.FIXED));
      Setup setup = trials.setup().toBuilder().workload(mixed).maxEvents(20_000).build();
      longestApplied = 0;
      owedLength.clear();
      relayedLength.clear();
      new Simulator(setup, watched(protocol)).run(seed, 1);
    }
  }

  private Protocol watched(Protocol real) {
    return proxy(
        Protocol.class,
        (self, method, arguments) -> {
          if (arguments != null && arguments[0] instanceof Context context) {
            arguments[0] = watched(context);
          }
          Object result = method.invoke(real, arguments);
          return result instanceof Node node ? watched(node) : result;
        });
  }

  private Node watched(Node real) {
    return proxy(
        Node.class,
        (self, method, arguments) -> {
          if (method.getName().equals("onRequest")) {
            owedLength.put((Request) arguments[0], longestApplied);
          }
          if (arguments != null && arguments[arguments.length - 1] instanceof Relayed relayed) {
            relayedLength.put(relayed.request(), relayed.log().length());
          }
          return method.invoke(real, arguments);
        });
  }

  private Context watched(Context real) {
    long[] applied = {0};
    Clients clients =
        proxy(
            Clients.class,
            (self, method, arguments) -> {
              if (method.getName().equals("applied")) {
                applied[0] = ((Log) arguments[0]).length();
                longestApplied = Math.max(longestApplied, applied[0]);
              } else if (method.getName().equals("answer")) {
                answered++;
                long seen = relayedLength.getOrDefault(arguments[0], applied[0]);
                stale += seen < owedLength.get(arguments[0]) ? 1 : 0;
              }
              return method.invoke(real.clients(), arguments);
            });
    return proxy(
        Context.class,
        (self, method, arguments) ->
            method.getName().equals("clients") ? clients : method.invoke(real, arguments));
  }
}
