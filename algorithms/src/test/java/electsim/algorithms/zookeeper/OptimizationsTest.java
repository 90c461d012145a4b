package electsim.algorithms.zookeeper;

import static electsim.algorithms.Fixtures.stop;
import static electsim.algorithms.zookeeper.Ensembles.ensemble;
import static electsim.algorithms.zookeeper.Ensembles.exactly;
import static electsim.algorithms.zookeeper.Ensembles.isolate;
import static electsim.algorithms.zookeeper.Ensembles.kill;
import static electsim.algorithms.zookeeper.Ensembles.latency;
import static electsim.algorithms.zookeeper.Ensembles.median;
import static electsim.algorithms.zookeeper.Ensembles.millis;
import static electsim.algorithms.zookeeper.Ensembles.notes;
import static electsim.algorithms.zookeeper.Ensembles.optimized;
import static electsim.algorithms.zookeeper.Ensembles.sent;
import static electsim.algorithms.zookeeper.Ensembles.zookeeper;
import static org.assertj.core.api.Assertions.assertThat;

import electsim.algorithms.Trials;
import electsim.algorithms.zookeeper.Packet.LeaderInfo;
import electsim.core.model.Effect.How;
import electsim.core.model.Fault;
import electsim.core.model.Setup;
import electsim.core.model.Time;
import electsim.core.model.Workload;
import electsim.core.result.Outage;
import electsim.core.result.Traffic;
import electsim.core.result.Trial;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Raft's election above Zab, and the four switches under both elections. */
class OptimizationsTest {
  @Test
  void bindingVotesNeedNoFinalWaitAndNoDialIsRefused() {
    Trials trials = optimized(ensemble(5).faults(kill(5)));

    assertThat(median(trials.millis(200, Outage::servingNanos))).isLessThan(70);
    for (int trial = 1; trial <= 10; trial++) {
      assertThat(notes(trials.trace(trial), "sleeps before dialling")).isEmpty();
    }
  }

  @Test
  void anHourOnTheLanHasNoElection() {
    Trial trial = optimized(ensemble(5).duration(Time.HOUR)).run();

    assertThat(trial.leadership().leaderChanges()).isZero();
    assertThat(trial.leadership().unavailableNanos()).isZero();
  }

  @Test
  void aServerThatReturnsJoinsWithoutAnElection() {
    for (Fault fault : List.of(kill(1), isolate(1), kill(6))) {
      Setup.Builder setup =
          ensemble(5).observers(1).faults(fault.lasting(Time.seconds(20))).stopWhenRecovered(true);

      assertThat(optimized(setup).run(10))
          .allMatch(trial -> trial.recovered() && trial.leadership().leaderChanges() == 0);
    }
  }

  /** Server 1 wins term 2 and may have stored that epoch, but dies before it tells anyone. */
  @Test
  void theEpochSkipsThatOfAWinnerThatToldNobody() {
    Setup.Builder setup = ensemble(5).faults(kill(5), kill(1).startingAt(Time.millis(100)));
    Trials trials =
        optimized(setup)
            .with(1, "portOpening", exactly(500))
            .with("electionTimeout", exactly(60))
            .with("retryStep", Time.millis(30));

    assertThat(sent(trials.trace(1), LeaderInfo.class))
        .isNotEmpty()
        .allMatch(sent -> ((LeaderInfo) sent.message()).epoch() >= 3);
  }

  @Test
  void theDefaultTimeoutSuitsADistantClusterAndOneThatIsTooShortGrows() {
    Trials trials = optimized(ensemble(5).network(latency(100)).faults(kill(5)));

    assertThat(trials.outages(20)).allMatch(outage -> outage.rounds() == 1);
    assertThat(trials.with("electionTimeout", exactly(20)).outages(20))
        .allMatch(Outage::isFinished);
  }

  @Test
  void withDelayedRetryTheLostLeadersSuccessorWins() {
    Trials trials = optimized(ensemble(5).initialLeader(2).faults(kill(2)));

    assertThat(trials.outages(100)).filteredOn(o -> o.winner() == 3).hasSizeGreaterThan(95);
    assertThat(trials.with("delayedRetry", false).outages(100))
        .extracting(Outage::winner)
        .containsOnly(1, 3, 4, 5);
  }

  @Test
  void pruningAsksABareQuorumForVotes() {
    Trials trials = optimized(ensemble(7).faults(kill(7)));

    assertThat(trials.run().traffic().sent("RequestVote")).isEqualTo(3);
    assertThat(trials.with("pruning", "false").run().traffic().sent("RequestVote")).isEqualTo(6);
  }

  @Test
  void pruningSparesOnlyTheLostLeaderItsNotifications() {
    Trials trials =
        zookeeper(ensemble(3).faults(stop(How.PAUSE, 3))).with("youngServerLag", exactly(20));
    Traffic stock = trials.run().traffic();
    Traffic pruned = trials.with("pruning", "true").run().traffic();

    assertThat(pruned.received("Notification")).isEqualTo(stock.received("Notification"));
    assertThat(pruned.sent("Notification")).isEqualTo(stock.sent("Notification") - 3);
  }

  @Test
  void literalPruningNeverElects() {
    Setup.Builder setup = ensemble(5).faults(kill(5));
    for (Trials trials : List.of(zookeeper(setup), optimized(setup))) {
      assertThat(trials.with("pruning", "literal").outages(3)).noneMatch(Outage::isFinished);
    }
  }

  @Test
  void batchingLetsANewerVoteReplaceAnOlderOne() {
    Trials trials = zookeeper(ensemble(15).faults(kill(15)));
    long stock = notifications(trials);

    assertThat(notifications(trials.with("batching", true))).isLessThan(stock * 9 / 10);
  }

  private static long notifications(Trials trials) {
    return trials.run(20).stream().mapToLong(t -> t.traffic().sent("Notification")).sum();
  }

  @Test
  void batchingPacksTheBroadcastUnderLoad() {
    Trials trials =
        optimized(ensemble(3).workload(Workload.writes(10_000)).duration(Time.millis(200)));
    Trial packed = trials.run();
    Trial plain = trials.with("batching", false).run();

    assertThat(packed.traffic().packets()).isLessThan(plain.traffic().packets() / 3);
    assertThat(packed.acknowledgedWrites()).isGreaterThan(1_900);
  }

  @Test
  void delayedRetryOnlyPutsOffTheResendingOfAVote() {
    Trials trials = zookeeper(ensemble(3).faults(kill(3))).with(1, "roleShutdown", exactly(20));
    double stock = trials.millis(1, Outage::electedNanos)[0];
    trials.with("delayedRetry", true).with("retryStep", Time.millis(50));

    assertThat(trials.millis(1, Outage::electedNanos)[0]).isGreaterThanOrEqualTo(stock + 49);
  }

  @Test
  void theAcceleratedHeartbeatIsAShorterTickWithTheSameInitLimit() {
    Setup.Builder setup = ensemble(5).faults(stop(How.CRASH, 5));
    Trials accelerated =
        zookeeper(setup).with("acceleratedHeartbeat", true).with("acceleration", 4.0);
    Trials tuned = zookeeper(setup).with("tickTime", Time.millis(500)).with("initLimit", 40);

    assertThat(millis(accelerated.protocol().detectionNanos())).isEqualTo(2_500);
    assertThat(accelerated.outages(20)).isEqualTo(tuned.outages(20));
  }
}
