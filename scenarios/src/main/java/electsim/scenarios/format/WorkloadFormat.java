package electsim.scenarios.format;

import static electsim.core.model.InvalidSetting.require;

import com.fasterxml.jackson.databind.node.ObjectNode;
import electsim.core.model.Demand;
import electsim.core.model.Distribution;
import electsim.core.model.Setup;
import electsim.core.model.Time;
import electsim.core.model.Workload;
import electsim.core.model.Workload.Access;
import electsim.core.model.Workload.Patience;
import electsim.core.model.Workload.Sessions;
import electsim.scenarios.input.Change;
import electsim.scenarios.input.Json;
import electsim.scenarios.input.Key;
import electsim.scenarios.input.ListOf;
import electsim.scenarios.input.Origin;
import electsim.scenarios.input.Scalars;
import electsim.scenarios.input.Section;
import electsim.scenarios.input.Shape;
import electsim.scenarios.input.Units;
import electsim.scenarios.input.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The value of {@code workload}: what clients do, or the word for an idle cluster. */
final class WorkloadFormat implements Shape<Optional<Workload>> {
  static final WorkloadFormat SHAPE = new WorkloadFormat();

  private static final String NONE = "none";

  private static final Key<Double> WRITES_PER_SECOND =
      Key.of("writesPerSecond", Scalars.NUMBER, 0, "Open loop: how many writes fall due a second.");
  private static final Key<Double> READS_PER_SECOND =
      Key.of("readsPerSecond", Scalars.NUMBER, 0, "Open loop: how many reads fall due a second.");
  private static final Key<Demand.Arrivals> ARRIVALS =
      Key.of(
          "arrivals",
          Scalars.choice(Demand.Arrivals.class),
          Scalars.word(Demand.Arrivals.FIXED),
          "Open loop: whether requests are evenly or randomly spaced.");
  private static final Key<Long> CLIENTS =
      Key.optional(
          "clients",
          Scalars.whole(1, Workload.MAX_OUTSTANDING),
          "Closed loop: how many clients there are, each with one request at a time.");
  private static final Key<Distribution> THINK_TIME =
      Key.of(
          "thinkTime",
          DistributionFormat.SHAPE,
          Time.format(0),
          "Closed loop: from the end of a client's request to its next.");
  private static final Key<Double> READ_SHARE =
      Key.of("readShare", Scalars.SHARE, 0, "Closed loop: the share of requests that are reads.");
  private static final Key<Long> SIZE =
      Key.of(
          "size",
          Units.BYTES,
          Units.formatBytes(Workload.DEFAULT_SIZE_BYTES),
          "The data in a write, or in the answer to a read.");
  private static final Key<Workload.Choice> SERVER =
      Key.of(
          "server",
          Scalars.choice(Workload.Choice.class),
          Scalars.word(Access.DEFAULT.choice()),
          "Whether a request goes to a random server, or to the last one named as the leader.");
  private static final Key<List<Long>> SERVERS =
      Key.optional(
          "servers",
          new ListOf<>(NodesFormat.ID_SHAPE, 1, Setup.MAX_NODES),
          "The ids of the servers that clients are given. Left out, all.");
  private static final Key<String> SITE =
      Key.optional("site", Scalars.NAME, "Where clients stand. Left out, beside every server.");
  private static final Key<Distribution> LATENCY =
      Key.optional(
          "latency",
          DistributionFormat.SHAPE,
          "One way between a client and a server. Left out, the network's.");
  private static final Key<Long> TIMEOUT =
      Key.of(
          "timeout",
          Units.PERIOD,
          Time.format(Patience.DEFAULT.timeoutNanos()),
          "How long a client waits for the reply to one attempt.");
  private static final Key<Long> RETRIES =
      Key.of(
          "retries",
          Scalars.whole(0, Patience.MAX_RETRIES),
          Patience.DEFAULT.retries(),
          "How many further attempts a request gets before it fails.");
  private static final Key<Long> BACKOFF =
      Key.of(
          "backoff",
          Units.PERIOD,
          Time.format(Patience.DEFAULT.backoffNanos()),
          "The longest wait before the first retry. It doubles with each, up to the timeout.");
  private static final Key<Long> MAX_OUTSTANDING =
      Key.of(
          "maxOutstanding",
          Scalars.whole(1, Workload.MAX_OUTSTANDING),
          Patience.DEFAULT.maxOutstanding(),
          "A request that falls due while so many are open fails at once.");

  private static final Key<Long> SESSION_COUNT =
      Key.of("count", Scalars.whole(1, Sessions.MAX_COUNT), 10, "How many clients keep a session.");
  private static final Key<Long> SESSION_TIMEOUT =
      Key.required("timeout", Units.PERIOD, "The session timeout that they ask for.");
  private static final Key<Boolean> WATCH =
      Key.of(
          "watch",
          Scalars.FLAG,
          false,
          "Whether each watches the data that writes change, and reads it at every event.");
  private static final Key<Sessions> SESSIONS =
      Key.optional(
          "sessions",
          new Section<>(
              List.of(SESSION_COUNT, SESSION_TIMEOUT, WATCH),
              v ->
                  new Sessions(
                      SESSION_COUNT.get(v).intValue(), SESSION_TIMEOUT.get(v), WATCH.get(v))),
          "Clients that each keep a session and hold a lock, where the algorithm has sessions.");

  static final Section<Workload> KEYS =
      new Section<>(
          List.of(
              WRITES_PER_SECOND,
              READS_PER_SECOND,
              ARRIVALS,
              CLIENTS,
              THINK_TIME,
              READ_SHARE,
              SIZE,
              SERVER,
              SERVERS,
              SITE,
              LATENCY,
              TIMEOUT,
              RETRIES,
              BACKOFF,
              MAX_OUTSTANDING,
              SESSIONS),
          WorkloadFormat::workload);

  private WorkloadFormat() {}

  @Override
  public Optional<Workload> read(Value value) {
    return isNone(value) ? Optional.empty() : Optional.of(KEYS.read(value));
  }

  @Override
  public Value fill(Value value) {
    return isNone(value) ? value : KEYS.fill(value);
  }

  /** Setting a key of an idle cluster's workload gives it one. */
  @Override
  public Value change(Value value, String path, Change change) {
    return KEYS.change(
        isNone(value) ? Value.object(value.origin(), Map.of()) : value, path, change);
  }

  @Override
  public ObjectNode schema() {
    return Shape.anyOf(KEYS.schema(), Scalars.choice(List.of(NONE)).schema());
  }

  private static boolean isNone(Value value) {
    if (!value.isObject() && !value.scalar().asText().strip().equalsIgnoreCase(NONE)) {
      throw value.mustBe("an object such as {\"writesPerSecond\": 100}, or \"none\"");
    }
    return !value.isObject();
  }

  /** The workload of a scenario that gives none, and has a fault that only slows things. */
  static Value lightWrites(Origin origin) {
    return KEYS.fill(Value.of(origin, Json.object().put(WRITES_PER_SECOND.name(), 10)));
  }

  private static Workload workload(Value v) {
    Demand demand = CLIENTS.find(v).isPresent() ? closedLoop(v) : openLoop(v);
    return new Workload(
        demand,
        (int) Math.min(Integer.MAX_VALUE, SIZE.get(v)),
        new Access(
            SERVER.get(v),
            SERVERS.find(v).orElse(List.of()).stream().map(Long::intValue).toList(),
            SITE.find(v).orElse(""),
            LATENCY.find(v).orElse(null)),
        new Patience(
            TIMEOUT.get(v),
            RETRIES.get(v).intValue(),
            BACKOFF.get(v),
            MAX_OUTSTANDING.get(v).intValue()),
        SESSIONS.find(v).orElse(null));
  }

  private static @Nullable Demand openLoop(Value v) {
    require(THINK_TIME.get(v).isZero(), THINK_TIME.name(), "needs clients, for a closed loop");
    require(
        READ_SHARE.get(v) == 0,
        READ_SHARE.name(),
        "needs clients, for a closed loop; an open loop takes readsPerSecond");
    return WRITES_PER_SECOND.get(v) == 0 && READS_PER_SECOND.get(v) == 0
        ? null
        : new Demand.OpenLoop(WRITES_PER_SECOND.get(v), READS_PER_SECOND.get(v), ARRIVALS.get(v));
  }

  private static Demand closedLoop(Value v) {
    String problem = "is for an open loop, and clients makes a closed one; leave one of them out";
    require(WRITES_PER_SECOND.get(v) == 0, WRITES_PER_SECOND.name(), problem);
    require(READS_PER_SECOND.get(v) == 0, READS_PER_SECOND.name(), problem);
    require(ARRIVALS.get(v) == Demand.Arrivals.FIXED, ARRIVALS.name(), problem);
    return new Demand.ClosedLoop(CLIENTS.get(v).intValue(), THINK_TIME.get(v), READ_SHARE.get(v));
  }
}
