package electsim.scenarios.format;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import electsim.core.model.AdminRequest.Kind;
import electsim.core.model.Effect.How;
import electsim.core.model.Member.Role;
import electsim.core.model.Step;
import electsim.core.model.Target;
import electsim.core.model.Time;
import electsim.scenarios.input.Json;
import electsim.scenarios.input.Key;
import electsim.scenarios.input.Scalars;
import electsim.scenarios.input.Shape;
import electsim.scenarios.input.Tagged;
import electsim.scenarios.input.Units;
import electsim.scenarios.input.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads and writes the steps of a procedure. */
public final class StepFormat {
  private static final String DO = "do";
  private static final String HEALTHY = "healthy";
  private static final String WHOLE = "whole";

  private static final Key<List<Target>> TARGET =
      Key.required(
          "target", TargetFormat.SHAPE, "The nodes, taken one at a time, such as 3 or \"all\".");
  private static final Key<Step.Order> ORDER =
      Key.of(
          "order",
          Scalars.choice(Step.Order.class),
          Scalars.word(Step.Order.LEADER_LAST),
          "In which order several nodes are taken.");
  private static final Key<Long> THEN =
      Key.of(
          "then",
          Scalars.of(
              Shape.anyOf(Units.TIME.schema(), Scalars.choice(List.of(HEALTHY, WHOLE)).schema()),
              StepFormat::then),
          HEALTHY,
          "What the operator waits for after each node: a time, a healthy cluster, or a whole"
              + " one, which is healthy and has no member down.");
  private static final Key<Long> TIMEOUT =
      Key.of(
          "timeout",
          Units.PERIOD,
          Time.format(Step.DEFAULT_TIMEOUT_NANOS),
          "How long the operator waits for the cluster at each node, before giving up as stuck.");
  private static final Key<Boolean> OPTIONAL =
      Key.of(
          "optional",
          Scalars.FLAG,
          false,
          "Whether the operator goes on after the timeout, instead of being stuck.");
  private static final Key<How> HOW =
      Key.of(
          "how",
          Scalars.choice(How.SHUTDOWN, How.KILL, How.CRASH),
          Scalars.word(Step.Restart.DEFAULT.stop().how()),
          "How the process stops, as in the fault of that name.");
  private static final Key<Long> DOWN =
      Key.of(
          "down",
          Units.TIME,
          Time.format(Step.Restart.DEFAULT.downNanos()),
          "For how long the process is stopped.");
  private static final Key<Boolean> WIPE =
      Key.of("wipe", Scalars.FLAG, false, "Whether it comes back with an empty disk.");
  private static final Key<Role> ROLE =
      Key.of(
          "role",
          Scalars.choice(Role.VOTER, Role.OBSERVER),
          Scalars.word(Role.VOTER),
          "What the new member is to be.");
  private static final Key<Long> FOR = Key.required("for", Units.TIME, "How long to wait.");

  static final Tagged<Step> SHAPE = new Tagged<>(DO);

  static {
    declare("stop", "Stops the process.", List.of(HOW), v -> new Step.Stop(HOW.get(v)));
    declare("start", "Starts the process from its disk.", List.of(), v -> new Step.Start());
    declare(
        "restart",
        "Stops the process, and starts it again.",
        List.of(HOW, DOWN, WIPE),
        v -> new Step.Restart(new Step.Stop(HOW.get(v)), DOWN.get(v), WIPE.get(v)));
    declare(
        "add",
        "Asks the leader to add the member. It does not start it.",
        List.of(ROLE),
        v -> new Step.Request(ROLE.get(v) == Role.VOTER ? Kind.ADD_VOTER : Kind.ADD_OBSERVER));
    request(Kind.PROMOTE, "Asks the leader to make an observer a voter.");
    request(Kind.REMOVE, "Asks the leader to remove the member.");
    request(Kind.TRANSFER, "Asks the leader to hand over to the target.");
    SHAPE.type("wait", "Does nothing.", List.of(FOR), v -> Step.of(new Step.Wait(FOR.get(v))));
  }

  private StepFormat() {}

  private static void request(Kind kind, String description) {
    Step.Request request = new Step.Request(kind);
    declare(request.verb(), description, List.of(), value -> request);
  }

  private static void declare(
      String verb, String description, List<Key<?>> own, Function<Value, Step.Action> action) {
    List<Key<?>> keys = new ArrayList<>(own);
    keys.add(0, TARGET);
    keys.addAll(List.of(ORDER, THEN, TIMEOUT, OPTIONAL));
    SHAPE.type(
        verb,
        description,
        keys,
        v ->
            new Step(
                action.apply(v),
                TARGET.get(v),
                ORDER.get(v),
                THEN.get(v),
                TIMEOUT.get(v),
                OPTIONAL.get(v)));
  }

  private static long then(Value value) {
    String text = value.scalar().asText().strip();
    if (text.equalsIgnoreCase(HEALTHY)) {
      return Step.UNTIL_HEALTHY;
    }
    if (text.equalsIgnoreCase(WHOLE)) {
      return Step.UNTIL_WHOLE;
    }
    if (!text.matches("-?[\\d.].*")) {
      throw value.mustBe("\"healthy\", \"whole\" or a time such as \"30s\"");
    }
    return Units.TIME.read(value);
  }

  /** Refuses a step that the algorithm's real system does not have. */
  static void requireSupported(Value step, Contender contender) {
    Set<Kind> supported = contender.protocol().adminRequests();
    if (step.as(SHAPE).action() instanceof Step.Request request
        && !supported.contains(request.kind())) {
      Stream<String> requests = supported.stream().sorted().map(StepFormat::spell);
      throw step.error(
          "is a step that %s does not have: %s; it has %s"
              .formatted(
                  contender.label(),
                  spell(request.kind()),
                  Stream.concat(requests, Stream.of("stop, start, restart and wait"))
                      .collect(Collectors.joining(", "))));
    }
  }

  private static String spell(Kind kind) {
    return new Step.Request(kind).verb() + (kind == Kind.ADD_OBSERVER ? " as an observer" : "");
  }

  /** Spells steps as a scenario's {@code procedure}. */
  public static ArrayNode write(List<Step> steps) {
    ArrayNode list = Json.MAPPER.createArrayNode();
    steps.forEach(step -> list.add(write(step)));
    return list;
  }

  private static String spellThen(long nanos) {
    return nanos == Step.UNTIL_HEALTHY
        ? HEALTHY
        : nanos == Step.UNTIL_WHOLE ? WHOLE : Time.format(nanos);
  }

  private static ObjectNode write(Step step) {
    Step.Action action = step.action();
    ObjectNode json = Json.object().put(DO, action.verb());
    if (action instanceof Step.Wait wait) {
      return json.put(FOR.name(), Time.format(wait.nanos()));
    }
    json.set(TARGET.name(), TargetFormat.write(step.targets()));
    if (action instanceof Step.Stop stop) {
      json.put(HOW.name(), Scalars.word(stop.how()));
    } else if (action instanceof Step.Restart restart) {
      json.put(HOW.name(), Scalars.word(restart.stop().how()))
          .put(DOWN.name(), Time.format(restart.downNanos()))
          .put(WIPE.name(), restart.wipe());
    } else if (action.equals(new Step.Request(Kind.ADD_OBSERVER))) {
      json.put(ROLE.name(), Scalars.word(Role.OBSERVER));
    }
    return json.put(ORDER.name(), Scalars.word(step.order()))
        .put(THEN.name(), spellThen(step.thenNanos()))
        .put(TIMEOUT.name(), Time.format(step.timeoutNanos()))
        .put(OPTIONAL.name(), step.optional());
  }
}
