package electsim.algorithms.zookeeper;

import static electsim.algorithms.Fixtures.events;
import static electsim.algorithms.Fixtures.stop;
import static electsim.algorithms.zookeeper.Ensembles.ensemble;
import static electsim.algorithms.zookeeper.Ensembles.exactly;
import static electsim.algorithms.zookeeper.Ensembles.kill;
import static electsim.algorithms.zookeeper.Ensembles.latency;
import static electsim.algorithms.zookeeper.Ensembles.median;
import static electsim.algorithms.zookeeper.Ensembles.millis;
import static electsim.algorithms.zookeeper.Ensembles.notes;
import static electsim.algorithms.zookeeper.Ensembles.sent;
import static electsim.algorithms.zookeeper.Ensembles.zookeeper;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import electsim.algorithms.Trials;
import electsim.algorithms.zookeeper.Notification.State;
import electsim.core.model.Distribution;
import electsim.core.model.Effect.How;
import electsim.core.model.Host;
import electsim.core.model.Setup;
import electsim.core.model.Time;
import electsim.core.model.Workload;
import electsim.core.result.Outage;
import electsim.core.trace.TraceEvent;
import electsim.core.trace.TraceEvent.Delivered;
import electsim.core.trace.TraceEvent.TimerExpired;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What measured failovers show, and a naive model of ZooKeeper gets wrong. */
class FailoverTest {
  @Test
  void aKilledLeaderIsNoticedWhenItsSocketsCloseWhateverTheTick() {
    Host host = new Host(Distribution.zero(), exactly(1), 0, exactly(6));
    Trials trials = zookeeper(ensemble(3).host(host).network(latency(1)).faults(kill(3)));

    assertThat(trials.with("tickTime", Time.MINUTE).millis(10, Outage::detectedNanos))
        .containsOnly(7.0);
  }

  @Test
  void silenceIsCountedFromTheLastPing() {
    for (How how : List.of(How.CRASH, How.PAUSE)) {
      double[] detected =
          zookeeper(ensemble(3).faults(stop(how, 3))).millis(400, Outage::detectedNanos);

      assertThat(detected[0]).isBetween(9_000.0, 9_020.0);
      assertThat(median(detected)).isCloseTo(9_500, within(60.0));
      assertThat(detected[399]).isBetween(9_980.0, 10_001.0);
    }
  }

  @Test
  void underWritesSilenceIsCountedFromTheLastWrite() {
    Setup.Builder setup =
        ensemble(3)
            .workload(Workload.writes(100))
            .faults(stop(How.CRASH, 3).startingAt(Time.millis(100)))
            .duration(Time.SECOND);

    assertThat(zookeeper(setup).millis(10, Outage::detectedNanos)[0]).isGreaterThan(9_985);
  }

  @Test
  void theWinnerDecides200MillisecondsAfterItsLastNotification() {
    List<TraceEvent> trace =
        zookeeper(ensemble(5).faults(kill(5))).with("roleShutdown", exactly(3)).trace(1);
    long decided =
        events(trace, TimerExpired.class).stream()
            .filter(timer -> timer.node() == 4 && timer.name().equals("final wait"))
            .findFirst()
            .orElseThrow()
            .atNanos();
    long lastHeard =
        events(trace, Delivered.class).stream()
            .filter(d -> d.to() == 4 && d.message() instanceof Notification)
            .mapToLong(Delivered::atNanos)
            .max()
            .orElseThrow();

    assertThat(millis(lastHeard)).isLessThan(15);
    assertThat(millis(decided - lastHeard)).isEqualTo(200);
  }

  @Test
  void theSleepComesOnlyFromLosingTheRaceToThePort() {
    Trials trials =
        zookeeper(ensemble(3).network(latency(0.1)).faults(kill(3))).with("dialStart", exactly(2));

    assertThat(trials.with("portOpening", exactly(2.5)).millis(50, Outage::syncNanos)[0])
        .isGreaterThan(100);
    assertThat(trials.with("portOpening", exactly(1.5)).millis(50, Outage::syncNanos)[49])
        .isLessThan(50);
  }

  @Test
  void byDefaultTheRaceIsLostAsOftenAsInAWarmEnsemble() {
    double[] sync = zookeeper(ensemble(3).faults(kill(3))).millis(1000, Outage::syncNanos);

    // Measured: 17 of 100 after a kill; 6 of 45, and a median of 13 ms, after a cut.
    assertThat(Arrays.stream(sync).filter(ms -> ms > 100).count()).isBetween(120L, 200L);
    assertThat(median(sync)).isBetween(12.0, 18.0);
  }

  /** With five, followers also wait out one another's echoes, which makes them late enough. */
  @Test
  void delayCancelsOutOfTheRaceWithThreeServersButNotWithFive() {
    String sleep = "sleeps before dialling";

    assertThat(notes(raceUnderDelay(3), sleep)).hasSize(1);
    assertThat(notes(raceUnderDelay(5), sleep)).isEmpty();
  }

  private static List<TraceEvent> raceUnderDelay(int size) {
    return zookeeper(ensemble(size).network(latency(20)).faults(kill(size)))
        .with("dialStart", exactly(1.5))
        .with("portOpening", exactly(5))
        .trace(1);
  }

  @Test
  void anEarlyVoteIsThrownAwayAndAnsweredWithTheDeadLeadersName() {
    Trials trials = zookeeper(ensemble(3).faults(kill(3))).with(2, "roleShutdown", exactly(20));

    assertThat(sent(trials.trace(1), Notification.class))
        .filteredOn(sent -> sent.from() == 2)
        .first()
        .extracting(sent -> (Notification) sent.message())
        .matches(answer -> answer.state() == State.FOLLOWING && answer.vote().leader() == 3);
    assertThat(trials.millis(20, Outage::electedNanos)[19]).isLessThan(230);
  }

  @Test
  void theWinnersLostVoteReturnsOnlyWithALaterBroadcast() {
    Trials trials = zookeeper(ensemble(3).faults(kill(3))).with(1, "roleShutdown", exactly(20));

    assertThat(trials.millis(20, Outage::electedNanos)[0]).isGreaterThan(400);
  }

  @Test
  void aYoungWinnerLooksLastAndSoKeepsItsVote() {
    Trials trials = zookeeper(ensemble(3).faults(kill(3)));
    assertThat(trials.millis(200, Outage::electedNanos)[199]).isGreaterThan(400);

    trials.with("youngServerLag", exactly(20));
    assertThat(trials.millis(200, Outage::electedNanos)[199]).isLessThan(250);
  }

  @Test
  void thereAreNoSplitVotes() {
    Trials trials = zookeeper(ensemble(5).faults(kill(5))).with("youngServerLag", exactly(4));

    assertThat(trials.outages(300)).allMatch(o -> o.rounds() == 1 && o.winner() == 4);
  }

  /** Server 4's vote is thrown away by all, and its resending comes as they decide without it. */
  @Test
  void aVoteThatReturnsInTheMiddleOfTheDecisionsCanCostInitLimit() {
    Trials trials =
        zookeeper(ensemble(5).faults(kill(5)))
            .with("roleShutdown", exactly(10))
            .with(4, "roleShutdown", exactly(1));

    assertThat(trials.outages(200))
        .filteredOn(outage -> outage.electedNanos() > Time.SECOND)
        .isNotEmpty()
        .allMatch(outage -> outage.rounds() == 2 && outage.servingNanos() > Time.seconds(20));
  }

  @Test
  void sizeCostsMessagesAndNotRoundTrips() {
    Trials small = zookeeper(ensemble(5).network(latency(10)).faults(kill(5)));
    Trials large = zookeeper(ensemble(17).network(latency(10)).faults(kill(17)));

    assertThat(median(large.millis(20, Outage::electedNanos)))
        .isCloseTo(median(small.millis(20, Outage::electedNanos)), within(5.0));
    assertThat(large.run().traffic().received("Notification"))
        .isGreaterThan(16 * small.run().traffic().received("Notification"));
  }

  /** The hang-up, a vote and its echo, the final wait, 3.5 round trips and three fsyncs. */
  @Test
  void withoutOverheadsOnlyTheProtocolsOwnTimeRemains() {
    Host host = Host.of(Distribution.zero(), exactly(1));
    Trials trials = zookeeper(ensemble(3).host(host).network(latency(10)).faults(kill(3)));
    Overheads.SETTINGS.forEach(overhead -> trials.with(overhead.name(), Distribution.zero()));
    Outage outage = trials.with("dialStart", exactly(10)).outages(1).get(0);

    assertThat(millis(outage.electedNanos())).isEqualTo(10 + 20 + 200);
    assertThat(millis(outage.syncNanos())).isEqualTo(70 + 3);
  }

  @Test
  void nobodyAgreesOnALeaderBeforeItServes() {
    assertThat(zookeeper(ensemble(3).faults(kill(3))).outages(20))
        .allMatch(outage -> outage.agreedNanos() >= outage.servingNanos());
  }

  @Test
  void theWinnersSnapshotGrowsWithTheData() {
    Trials trials = zookeeper(ensemble(3).faults(kill(3))).with("dataSize", 500_000_000L);

    assertThat(median(trials.millis(20, Outage::syncNanos))).isBetween(5_000.0, 5_050.0);
  }
}
