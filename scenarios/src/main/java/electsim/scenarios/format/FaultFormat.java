package electsim.scenarios.format;

import static electsim.core.model.InvalidSetting.require;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import electsim.core.model.Distribution;
import electsim.core.model.Effect;
import electsim.core.model.Fault;
import electsim.core.model.Setup;
import electsim.core.model.Target;
import electsim.core.model.Time;
import electsim.scenarios.input.Json;
import electsim.scenarios.input.Key;
import electsim.scenarios.input.ListOf;
import electsim.scenarios.input.Scalars;
import electsim.scenarios.input.Shape;
import electsim.scenarios.input.Tagged;
import electsim.scenarios.input.Units;
import electsim.scenarios.input.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads and writes faults. */
public final class FaultFormat {
  private static final Key<Distribution> AT =
      Key.optional(
          "at",
          DistributionFormat.SHAPE,
          "When it begins. Left out, at zero, or after a draw if \"every\" is a distribution.");
  private static final Key<Distribution> FOR =
      Key.optional("for", DistributionFormat.SHAPE, "How long it lasts. Left out, for ever.");
  private static final Key<Distribution> EVERY =
      Key.optional("every", DistributionFormat.SHAPE, "Makes it recur, from start to start.");
  private static final Key<Long> UNTIL =
      Key.optional("until", Units.TIME, "When it stops recurring.");
  private static final Key<List<Target>> TARGET =
      Key.required(
          "target", TargetFormat.SHAPE, "The nodes that it hits, such as \"leader\" or [1, 2].");
  private static final Key<List<Target>> HEALED =
      Key.optional(
          TARGET.name(),
          TargetFormat.SHAPE,
          "The nodes to bring back. Left out, the network heals.");
  private static final Key<List<List<Target>>> GROUPS =
      Key.required(
          "groups",
          new ListOf<>(TargetFormat.SHAPE, 1, Setup.MAX_NODES),
          "Lists of nodes that cannot reach one another. Those not named form one more group.");
  private static final Key<List<Target>> FROM =
      Key.required("from", TargetFormat.SHAPE, "The nodes whose packets are dropped.");
  private static final Key<List<Target>> TO =
      Key.required("to", TargetFormat.SHAPE, "The nodes that the packets do not reach.");
  private static final Key<Double> CUT_LOSS =
      Key.of("loss", Scalars.SHARE, 1, "The share of packets that are dropped.");
  private static final String MESSAGES = "messages";
  private static final Key<Effect.Cut.Scope> ONE_WAY =
      Key.of(
          "oneWay",
          Scalars.of(
              Shape.anyOf(Shape.schemaOf("boolean"), Json.object().put("const", MESSAGES)),
              FaultFormat::scope),
          false,
          "true drops packets one way, acknowledgements too. \"messages\" drops only messages.");
  private static final Key<Distribution> LATENCY =
      Key.optional("latency", DistributionFormat.SHAPE, "The latency of the target's links.");
  private static final Key<Double> LOSS =
      Key.optional("loss", Scalars.SHARE, "The share of packets lost on the target's links.");
  private static final Key<Distribution> FSYNC =
      Key.optional(
          "fsync",
          DistributionFormat.SHAPE,
          "The time of a sync. Left out, every sync is held until the fault ends.");

  static final Tagged<Fault> SHAPE = new Tagged<>();

  static {
    stop(Effect.How.KILL, "The process dies and its host lives: connections are reset.");
    stop(Effect.How.SHUTDOWN, "A clean stop: the system's own hand-over, then as kill.");
    stop(Effect.How.CRASH, "The host dies: silence, and unsynced writes are lost.");
    stop(Effect.How.PAUSE, "The process freezes, and resumes with its old beliefs.");
    declare("partition", "Parts groups of nodes.", List.of(GROUPS), FaultFormat::partition);
    declare(
        "cut",
        "Drops packets between two sets of nodes.",
        List.of(FROM, TO, CUT_LOSS, ONE_WAY),
        v -> new Effect.Cut(FROM.get(v), TO.get(v), CUT_LOSS.get(v), ONE_WAY.get(v)));
    declare(
        "slow-network",
        "Slows the target's links, or makes them lossy.",
        List.of(TARGET, LATENCY, LOSS),
        FaultFormat::slowNetwork);
    declare(
        "slow-disk",
        "Slows or stalls the target's disk.",
        List.of(TARGET, FSYNC),
        v -> new Effect.SlowDisk(TARGET.get(v), FSYNC.find(v).orElse(null)));
    SHAPE.type(
        "heal",
        "Ends faults early: those that hold the target or, with none, those of the network.",
        List.of(HEALED, AT, EVERY, UNTIL),
        v -> fault(new Effect.Heal(HEALED.find(v).orElse(List.of())), v));
    SHAPE
        .hint(
            "to restart a node, give \"kill\" or \"shutdown\" its time down, such as \"for\": \"5s\"",
            "restart")
        .hint("to reboot a host, give \"crash\" its time down, such as \"for\": \"1m\"", "reboot")
        .hint("a process that stands still is a \"pause\"", "freeze", "hang", "gc")
        .hint("to part nodes from the others, use \"partition\"", "isolate", "split");
  }

  private FaultFormat() {}

  private static void stop(Effect.How how, String description) {
    declare(
        Scalars.word(how), description, List.of(TARGET), v -> new Effect.Stop(how, TARGET.get(v)));
  }

  private static void declare(
      String type, String description, List<Key<?>> own, Function<Value, Effect> effect) {
    List<Key<?>> keys = new ArrayList<>(own);
    keys.addAll(List.of(AT, FOR, EVERY, UNTIL));
    SHAPE.type(type, description, keys, value -> fault(effect.apply(value), value));
  }

  private static Fault fault(Effect effect, Value value) {
    require(
        UNTIL.find(value).isEmpty() || EVERY.find(value).isPresent(),
        UNTIL.name(),
        "only ends a fault that recurs; add \"every\", or give the fault's length as \"for\"");
    return new Fault(
        effect,
        AT.find(value).orElseGet(() -> defaultStart(value)),
        FOR.find(value).orElse(null),
        EVERY.find(value).orElse(null),
        UNTIL.find(value).orElse(Fault.FOR_EVER));
  }

  /** An {@code every} that is drawn is a failure rate, and nothing fails because a trial begins. */
  private static Distribution defaultStart(Value fault) {
    return EVERY.value(fault).filter(Value::isObject).isPresent()
        ? EVERY.get(fault)
        : Distribution.zero();
  }

  private static Effect partition(Value value) {
    List<Target> fixed =
        GROUPS.get(value).stream()
            .flatMap(group -> group.stream().distinct())
            .filter(target -> !(target instanceof Target.Word))
            .toList();
    require(
        fixed.stream().distinct().count() == fixed.size(),
        GROUPS.name(),
        "puts a node in two groups; for links that fail one by one, use \"cut\"");
    return new Effect.Partition(GROUPS.get(value));
  }

  private static Effect.Cut.Scope scope(Value oneWay) {
    if (oneWay.scalar().isBoolean()) {
      return oneWay.scalar().booleanValue() ? Effect.Cut.Scope.ONE_WAY : Effect.Cut.Scope.BOTH_WAYS;
    }
    if (!MESSAGES.equalsIgnoreCase(oneWay.scalar().asText())) {
      throw oneWay.mustBe("true or false, without quotes, or \"messages\"");
    }
    return Effect.Cut.Scope.MESSAGES;
  }

  private static Effect slowNetwork(Value value) {
    if (LATENCY.find(value).isEmpty() && LOSS.find(value).isEmpty()) {
      throw value.error("needs the key \"latency\" or \"loss\"");
    }
    return new Effect.SlowNetwork(
        TARGET.get(value), LATENCY.find(value).orElse(null), LOSS.find(value).orElse(0.0));
  }

  /** Spells faults as a scenario's {@code faults}. */
  public static ArrayNode write(List<Fault> faults) {
    ArrayNode list = Json.MAPPER.createArrayNode();
    faults.forEach(fault -> list.add(write(fault)));
    return list;
  }

  public static ObjectNode write(Fault fault) {
    ObjectNode json = write(fault.effect());
    put(json, AT, fault.at());
    put(json, FOR, fault.length());
    put(json, EVERY, fault.every());
    if (fault.every() != null && fault.untilNanos() != Fault.FOR_EVER) {
      json.put(UNTIL.name(), Time.format(fault.untilNanos()));
    }
    return json;
  }

  private static ObjectNode write(Effect effect) {
    ObjectNode json = Json.object().put(Tagged.TYPE, effect.type());
    if (effect instanceof Effect.Partition partition) {
      partition.groups().stream()
          .map(TargetFormat::writeList)
          .forEach(json.putArray(GROUPS.name())::add);
    } else if (effect instanceof Effect.Cut cut) {
      json.set(FROM.name(), TargetFormat.write(cut.from()));
      json.set(TO.name(), TargetFormat.write(cut.to()));
      json.put(CUT_LOSS.name(), cut.loss());
      if (cut.scope() == Effect.Cut.Scope.MESSAGES) {
        json.put(ONE_WAY.name(), MESSAGES);
      } else {
        json.put(ONE_WAY.name(), cut.oneWay());
      }
    } else if (!(effect instanceof Effect.Heal heal && heal.targets().isEmpty())) {
      json.set(TARGET.name(), TargetFormat.write(effect.targets()));
    }
    if (effect instanceof Effect.SlowNetwork slow) {
      put(json, LATENCY, slow.latency());
      json.put(LOSS.name(), slow.loss());
    } else if (effect instanceof Effect.SlowDisk slow) {
      put(json, FSYNC, slow.fsync());
    }
    return json;
  }

  private static void put(ObjectNode json, Key<Distribution> key, @Nullable Distribution time) {
    if (time != null) {
      json.set(key.name(), DistributionFormat.write(time));
    }
  }
}
