package electsim.algorithms.zookeeper;

import static electsim.algorithms.zookeeper.Ensembles.ensemble;
import static electsim.algorithms.zookeeper.Ensembles.exactly;
import static electsim.algorithms.zookeeper.Ensembles.isolate;
import static electsim.algorithms.zookeeper.Ensembles.kill;
import static electsim.algorithms.zookeeper.Ensembles.latency;
import static electsim.algorithms.zookeeper.Ensembles.millis;
import static electsim.algorithms.zookeeper.Ensembles.zookeeper;
import static org.assertj.core.api.Assertions.assertThat;

import electsim.core.api.Clients;
import electsim.core.api.Context;
import electsim.core.api.Log;
import electsim.core.api.Node;
import electsim.core.api.Protocol;
import electsim.core.api.Request;
import electsim.core.api.Request.Kind;
import electsim.core.engine.Simulator;
import electsim.core.model.Distribution;
import electsim.core.model.Host;
import electsim.core.model.Setup;
import electsim.core.model.Time;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** One request to one server, with 10 ms to each peer and 1 ms for an fsync. */
class RequestsTest {
  private static final long ASKED_NANOS = Time.millis(1_200);

  @Test
  void aWriteAtTheLeaderCostsARoundTripAndAnFsync() {
    assertThat(replies(ensemble(3), 3, Kind.WRITE)).containsExactly("applied after 21.0 ms");
  }

  @Test
  void aWriteAtALearnerCostsARoundTripMore() {
    assertThat(replies(ensemble(3), 1, Kind.WRITE)).containsExactly("applied after 41.0 ms");
    assertThat(replies(ensemble(3).observers(1), 4, Kind.WRITE))
        .containsExactly("applied after 41.0 ms");
  }

  @Test
  void aStandaloneWriteCostsOneFsync() {
    assertThat(replies(ensemble(1), 1, Kind.WRITE)).containsExactly("applied after 1.0 ms");
  }

  @Test
  void aLeaderThatIsCutOffAnswersReadsButCommitsNothing() {
    Setup.Builder cutOff = ensemble(3).faults(isolate(3));

    assertThat(replies(cutOff, 3, Kind.READ)).containsExactly("answer after 0.0 ms");
    assertThat(replies(cutOff, 3, Kind.WRITE)).isEmpty();
  }

  @Test
  void aServerWithoutALeaderRefusesEvenReads() {
    assertThat(replies(ensemble(3).faults(kill(2, 3)), 1, Kind.READ))
        .containsExactly("refuse after 0.0 ms");
  }

  /** Gives a server a request, and lists what it then tells its clients about that request. */
  private static List<String> replies(Setup.Builder setup, int server, Kind kind) {
    setup.network(latency(10)).host(Host.of(Distribution.zero(), exactly(1)));
    Protocol protocol = zookeeper(setup.duration(Time.seconds(3))).protocol();
    Request request = new Request(1, kind, 100);
    List<String> replies = new ArrayList<>();
    InvocationHandler probing =
        (proxy, method, args) -> {
          if (!method.getName().equals("settled") || ((Context) args[0]).id() != server) {
            return method.invoke(protocol, args);
          }
          Context context = (Context) args[0];
          Node node = (Node) method.invoke(protocol, watched(context, request, replies), args[1]);
          context.after(ASKED_NANOS, "request", () -> node.onRequest(request));
          return node;
        };
    new Simulator(setup.build(), proxy(Protocol.class, probing)).run(1, 1);
    return replies;
  }

  private static Context watched(Context context, Request request, List<String> replies) {
    long askedNanos = context.nowNanos() + ASKED_NANOS;
    Clients clients =
        proxy(
            Clients.class,
            (proxy, method, args) -> {
              if (args != null
                  && request.equals(args[0] instanceof Log log ? log.lastRequest() : args[0])) {
                double afterMillis = millis(context.nowNanos() - askedNanos);
                replies.add(method.getName() + " after " + afterMillis + " ms");
                return null;
              }
              return method.invoke(context.clients(), args);
            });
    return proxy(
        Context.class,
        (proxy, method, args) ->
            method.getName().equals("clients") ? clients : method.invoke(context, args));
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
