package electsim.experiments.check;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import electsim.core.model.Member;
import electsim.core.model.Setup;
import electsim.scenarios.Case;
import electsim.scenarios.Scenario;
import electsim.scenarios.input.Json;
import java.util.List;
import java.util.stream.IntStream;

/** Gives a cluster the spare machines that drawn procedures bring in. */
final class Spares {
  /** With two, the memberships of rival leaders can differ by two, and so share no majority. */
  private static final int WANTED = 2;

  private Spares() {}

  /** Adds to a scenario of one case. Each spare is like the last voter, but for its id. */
  static Scenario addTo(Scenario scenario) {
    Case subject = scenario.cases().get(0);
    List<Member> members = subject.setup().members();
    long missing = WANTED - members.stream().filter(Member::spare).count();
    if (missing <= 0
        || members.size() + missing > Setup.MAX_NODES
        || !RandomProcedures.changesMembers(subject)) {
      return scenario;
    }
    ArrayNode nodes = Json.MAPPER.createArrayNode();
    if (scenario.json().get("nodes") instanceof ArrayNode listed) {
      nodes.addAll(listed);
    } else {
      members.forEach(member -> nodes.addObject().put("id", member.id()));
    }
    int[] voters = subject.cluster().voters();
    int last = voters[voters.length - 1];
    JsonNode model =
        nodes.valueStream().filter(node -> node.get("id").asInt() == last).findAny().orElseThrow();
    IntStream.iterate(last, id -> (id + 1) % (Member.MAX_ID + 1))
        .filter(id -> members.stream().noneMatch(member -> member.id() == id))
        .limit(missing)
        .forEach(id -> nodes.add(model.<ObjectNode>deepCopy().put("id", id).put("role", "spare")));
    return scenario.with("nodes", nodes);
  }
}
