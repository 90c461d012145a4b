package electsim.scenarios.format;

import electsim.core.model.Fault;
import electsim.core.model.InvalidSetting;
import electsim.core.model.Member;
import electsim.core.model.Network;
import electsim.core.model.Procedure;
import electsim.core.model.Setup;
import electsim.core.model.Step;
import electsim.core.model.Workload;
import electsim.scenarios.input.Json;
import electsim.scenarios.input.Key;
import electsim.scenarios.input.ListOf;
import electsim.scenarios.input.Scalars;
import electsim.scenarios.input.Shape;
import electsim.scenarios.input.Units;
import electsim.scenarios.input.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The keys at the top of a scenario that describe the simulated world. */
final class SetupFormat {
  private enum Logs {
    EQUAL,
    UNEVEN
  }

  private static final int MAX_STEPS = 10_000;
  private static final String RANDOM = "random";

  static final Key<List<NodesFormat.Entry>> NODES =
      Key.required("nodes", new NodesFormat(), "How many nodes there are, or a list of them.");
  static final Key<Network> NETWORK =
      Key.of("network", NetworkFormat.SHAPE, Json.object(), "What lies between the nodes.");
  private static final Key<?> HOST =
      Key.of("host", HostFormat.SHAPE, Json.object(), "The machine under each node.");
  private static final Key<Setup.Start> START =
      Key.of(
          "start",
          Scalars.choice(Setup.Start.class),
          Scalars.word(Setup.Start.STABLE),
          "Whether the cluster has long been settled, or boots at time zero.");
  private static final Key<Integer> INITIAL_LEADER =
      Key.of(
          "initialLeader",
          Scalars.of(
              Shape.anyOf(NodesFormat.ID_SHAPE.schema(), Scalars.choice(List.of(RANDOM)).schema()),
              SetupFormat::initialLeader),
          RANDOM,
          "The id of the voter that leads a stable start.");
  private static final Key<Logs> LOGS =
      Key.of(
          "logs",
          Scalars.choice(Logs.class),
          Scalars.word(Logs.EQUAL),
          "If uneven, no two followers hold logs of the same length at time zero.");
  static final Key<List<Fault>> FAULTS =
      Key.of(
          "faults",
          new ListOf<>(FaultFormat.SHAPE, 0, Setup.MAX_FAULTS),
          List.of(),
          "What goes wrong.");
  static final Key<List<Step>> PROCEDURE =
      Key.optional(
          "procedure",
          new ListOf<>(StepFormat.SHAPE, 0, MAX_STEPS),
          "Steps that an operator takes in order, from time zero.");
  private static final Key<Long> PROCEDURE_EVERY =
      Key.optional("procedureEvery", Units.PERIOD, "Repeats the procedure, from start to start.");
  private static final Key<Long> DURATION =
      Key.optional("duration", Units.PERIOD, "How long faults begin and per-trial figures count.");
  static final Key<Optional<Workload>> WORKLOAD =
      Key.optional(
          "workload",
          WorkloadFormat.SHAPE,
          "What clients do, or \"none\". Left out, 10 writes a second if a fault only slows things,"
              + " and otherwise nothing.");
  private static final Key<Boolean> STOP_WHEN_RECOVERED =
      Key.of(
          "stopWhenRecovered",
          Scalars.FLAG,
          false,
          "Ends a trial with no duration once its faults have healed and the cluster serves.");
  private static final Key<Long> MAX_EVENTS =
      Key.of(
          "maxEvents",
          Scalars.whole(1, Setup.MAX_EVENTS_LIMIT),
          (int) Setup.DEFAULT_MAX_EVENTS,
          "The number of events at which a trial stops and is counted as capped.");

  /** All but {@link #NODES}, which stands apart at the head of a scenario. */
  static final List<Key<?>> KEYS =
      List.of(
          NETWORK,
          HOST,
          START,
          INITIAL_LEADER,
          LOGS,
          FAULTS,
          PROCEDURE,
          PROCEDURE_EVERY,
          DURATION,
          WORKLOAD,
          STOP_WHEN_RECOVERED,
          MAX_EVENTS);

  private SetupFormat() {}

  private static int initialLeader(Value value) {
    if (value.scalar().isNumber()) {
      return NodesFormat.ID_SHAPE.read(value).intValue();
    }
    if (!value.scalar().asText().equals(RANDOM)) {
      throw value.mustBe("a voter's id without quotes, or \"random\"");
    }
    return Member.NOBODY;
  }

  static Setup read(Value scenario) {
    Value host = scenario.objectAt(HOST.name());
    HOST.get(scenario);
    Setup.Builder builder =
        Setup.of(NODES.get(scenario).stream().map(node -> node.member(host)).toList())
            .network(NETWORK.get(scenario))
            .start(START.get(scenario))
            .initialLeader(INITIAL_LEADER.get(scenario))
            .unevenLogs(LOGS.get(scenario) == Logs.UNEVEN)
            .duration(DURATION.find(scenario).orElse(0L))
            .workload(WORKLOAD.find(scenario).flatMap(given -> given).orElse(null))
            .stopWhenRecovered(STOP_WHEN_RECOVERED.get(scenario))
            .maxEvents(MAX_EVENTS.get(scenario));
    try {
      List<Step> steps = PROCEDURE.find(scenario).orElse(List.of());
      Procedure procedure = new Procedure(steps, PROCEDURE_EVERY.find(scenario).orElse(0L));
      return builder.faults(FAULTS.get(scenario)).procedure(procedure).build();
    } catch (InvalidSetting invalid) {
      if (invalid.key().equals(FAULTS.name())) {
        builder.procedure(Procedure.NONE);
        throw firstRefused(scenario, FAULTS, f -> builder.faults(f.as(FaultFormat.SHAPE)).build())
            .error(invalid.problem());
      }
      if (invalid.key().equals(PROCEDURE.name())) {
        throw firstRefused(
                scenario, PROCEDURE, s -> builder.procedure(s.as(StepFormat.SHAPE)).build())
            .error(invalid.problem());
      }
      if (WorkloadFormat.KEYS.names().contains(invalid.key())) {
        throw scenario.objectAt(WORKLOAD.name()).error(invalid);
      }
      boolean inNetwork = invalid.key().equals(NetworkFormat.RTT.name());
      throw (inNetwork ? scenario.objectAt(NETWORK.name()) : scenario).error(invalid);
    }
  }

  /**
   * The first item of a list that does not suit the cluster, so that an error can name its line.
   */
  private static Value firstRefused(Value scenario, Key<?> key, Consumer<Value> tryAlone) {
    Value list = scenario.objectAt(key.name());
    for (Value item : list.items()) {
      try {
        tryAlone.accept(item);
      } catch (InvalidSetting refused) {
        return item;
      }
    }
    return list;
  }
}
