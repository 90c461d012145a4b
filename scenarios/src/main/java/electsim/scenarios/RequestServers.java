package electsim.scenarios;

import electsim.core.api.Node;
import electsim.core.api.Request;
import electsim.core.engine.Simulator;
import electsim.core.model.Setup;
import electsim.scenarios.format.Contender;
import java.util.HashMap;
import java.util.Map;

/**
 * Knows which algorithms can be given clients that the scenario did not ask for. One that ignores
 * requests would only be shown failing them all.
 */
final class RequestServers {
  private final Map<String, Boolean> byType = new HashMap<>();

  boolean include(Contender contender, Setup setup) {
    return byType.computeIfAbsent(
        contender.algorithm().type(),
        type -> handlesRequests(Simulator.bootOneNode(setup, contender.protocol())));
  }

  private static boolean handlesRequests(Node node) {
    try {
      return node.getClass().getMethod("onRequest", Request.class).getDeclaringClass()
          != Node.class;
    } catch (NoSuchMethodException e) {
      throw new LinkageError("Node has lost onRequest", e);
    }
  }
}
