package electsim.algorithms.zookeeper.session;

import static org.assertj.core.api.Assertions.assertThat;

import electsim.algorithms.Trials;
import electsim.algorithms.zookeeper.ZooKeeper;
import electsim.algorithms.zookeeper.ZooKeeperOptimized;
import electsim.core.api.Algorithm;
import electsim.core.model.Rng;
import electsim.core.model.Setup;
import electsim.core.model.Time;
import electsim.core.model.Workload;
import electsim.core.result.Trial;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;

/** Sessions under random clusters and faults. */
class SessionPropertiesTest {
  /** The first leader is slow to step down, so that clients may come back to a stale one. */
  @Property(seed = "1", tries = 150)
  void readsNeverGoBackInTime(@ForAll long seed, @ForAll boolean optimized) {
    Algorithm algorithm = algorithm(optimized);
    Rng rng = new Rng(seed);
    Probe[] probes =
        Stream.generate(() -> new Probe(4 + rng.nextInt(20)).restless())
            .limit(6)
            .toArray(Probe[]::new);
    Setup.Builder random = Trials.random(algorithm, Map.of(), seed).setup().toBuilder();
    Trials trials = Probed.trials(algorithm, random.initialLeader(1), probes);

    Probed.simulator(trials.with(1, "syncLimit", 20), probes).run(seed, 1);

    for (Probe probe : probes) {
      assertThat(probe.reads).map(Znode::modifiedZxid).isSorted();
      long servers = probe.all("Data").stream().map(Probe.Event::server).distinct().count();
      Statistics.label("read from several servers").collect(servers > 1);
    }
    Statistics.label("read from several servers")
        .coverage(cases -> cases.check(true).percentage(share -> share > 20));
  }

  @Property(seed = "1", tries = 40)
  void everyClientIsConnectedAndHoldsItsLockOnceTheFaultsHaveHealed(
      @ForAll long seed, @ForAll boolean optimized) {
    Algorithm algorithm = algorithm(optimized);
    Setup random = Trials.random(algorithm, Map.of(), seed).setup();
    Workload workload = random.workload().with(new Workload.Sessions(4, Time.seconds(4), true));
    long durationNanos = Trials.of(algorithm, random.toBuilder()).run().simulatedNanos() + 1;

    Trial trial =
        Trials.of(
                algorithm,
                random.toBuilder()
                    .workload(workload)
                    .stopWhenRecovered(false)
                    .duration(durationNanos))
            .run();

    assertThat(trial.violations().any()).isFalse();
    assertThat(trial.sessions().disconnections().unfinished()).isZero();
    assertThat(trial.sessions().lockGaps().count()).isLessThanOrEqualTo(trial.sessions().expired());
    assertThat(trial.sessions().lockGaps().unfinished()).isZero();
  }

  private static Algorithm algorithm(boolean optimized) {
    return optimized ? new ZooKeeperOptimized() : new ZooKeeper();
  }
}
