package electsim.algorithms;

import electsim.core.api.Algorithm;
import electsim.core.api.Cluster;
import electsim.core.api.Protocol;
import electsim.core.api.Settings;
import electsim.core.engine.Simulator;
import electsim.core.model.Distribution;
import electsim.core.model.Host;
import electsim.core.model.Network;
import electsim.core.model.RandomFaults;
import electsim.core.model.Rng;
import electsim.core.model.Setup;
import electsim.core.model.Time;
import electsim.core.model.Workload;
import electsim.core.result.Outage;
import electsim.core.result.Trial;
import electsim.core.trace.TraceEvent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;

/** Runs an algorithm in a test: {@code Trials.of(raft, setup).with("preVote", true).run(100)}. */
public final class Trials {
  private static final long SEED = 1;

  private final Algorithm algorithm;
  private final Map<String, Object> common = new HashMap<>();
  private final Map<Integer, Map<String, Object>> own = new HashMap<>();
  private Setup setup;

  private Trials(Algorithm algorithm, Setup setup) {
    this.algorithm = algorithm;
    this.setup = setup;
  }

  public static Trials of(Algorithm algorithm, Setup.Builder setup) {
    return new Trials(algorithm, setup.build());
  }

  /**
   * Draws a cluster, a network, faults and a stream of writes from one seed. Each trial ends once
   * it has recovered from the faults.
   */
  public static Trials random(Algorithm algorithm, Map<String, ?> settings, long seed) {
    Rng rng = new Rng(seed);
    Network network =
        Network.of(
                Distribution.uniform(Time.micros(100), Time.micros(200 + rng.nextInt(5_000))),
                rng.pick(List.of(Network.Transport.values())))
            .withLoss(rng.chance(0.7) ? 0 : 0.01);
    Host host =
        new Host(
            Distribution.constant(Time.micros(rng.chance(0.5) ? 0 : 20)),
            Distribution.uniform(0, Time.millis(rng.nextInt(10))),
            rng.chance(0.5) ? 0 : 0.01,
            Distribution.uniform(0, Time.millis(rng.nextInt(5))));
    Setup.Builder cluster =
        Setup.voters(1 + rng.nextInt(7))
            .observers(rng.chance(0.3) ? 1 : 0)
            .network(network)
            .host(host)
            .start(rng.chance(0.8) ? Setup.Start.STABLE : Setup.Start.COLD)
            .unevenLogs(rng.chance(0.2))
            .stopWhenRecovered(true);
    Trials trials = of(algorithm, cluster);
    trials.common.putAll(settings);
    long scaleNanos = trials.protocol().detectionNanos();
    trials.setup =
        cluster
            .faults(RandomFaults.draw(trials.setup.members(), scaleNanos, rng))
            .workload(Workload.writes(10.0 * Time.SECOND / scaleNanos))
            .build();
    return trials;
  }

  /** Sets a setting on every node. */
  public Trials with(String name, Object value) {
    common.put(name, value);
    return this;
  }

  /** Sets a setting on one node. */
  public Trials with(int node, String name, Object value) {
    own.computeIfAbsent(node, id -> new HashMap<>()).put(name, value);
    return this;
  }

  public Setup setup() {
    return setup;
  }

  public Protocol protocol() {
    Settings settings = Settings.defaults(algorithm).with(common);
    Map<Integer, Settings> byNode = new HashMap<>();
    own.forEach((id, changes) -> byNode.put(id, settings.with(changes)));
    return algorithm.configure(new Cluster(setup, settings, byNode));
  }

  /** Runs trial 1. */
  public Trial run() {
    return run(1).get(0);
  }

  public List<Trial> run(int count) {
    Simulator simulator = new Simulator(setup, protocol());
    return LongStream.rangeClosed(1, count).mapToObj(trial -> simulator.run(SEED, trial)).toList();
  }

  /** The outages of so many trials. */
  public List<Outage> outages(int count) {
    return run(count).stream().flatMap(trial -> trial.outages().stream()).toList();
  }

  /** One time of each outage of so many trials, in milliseconds and ascending. */
  public double[] millis(int count, ToLongFunction<Outage> nanos) {
    return outages(count).stream()
        .mapToLong(nanos)
        .filter(value -> value != Outage.ABSENT)
        .mapToDouble(value -> Time.toMillis((double) value))
        .sorted()
        .toArray();
  }

  public List<TraceEvent> trace(long trial) {
    List<TraceEvent> events = new ArrayList<>();
    new Simulator(setup, protocol()).trace(SEED, trial, events::add);
    return events;
  }
}
