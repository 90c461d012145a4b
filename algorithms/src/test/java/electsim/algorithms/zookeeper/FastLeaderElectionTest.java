package electsim.algorithms.zookeeper;

import static electsim.algorithms.Fixtures.events;
import static electsim.algorithms.Fixtures.stop;
import static electsim.algorithms.zookeeper.Ensembles.ensemble;
import static electsim.algorithms.zookeeper.Ensembles.exactly;
import static electsim.algorithms.zookeeper.Ensembles.isolate;
import static electsim.algorithms.zookeeper.Ensembles.kill;
import static electsim.algorithms.zookeeper.Ensembles.latency;
import static electsim.algorithms.zookeeper.Ensembles.median;
import static electsim.algorithms.zookeeper.Ensembles.millis;
import static electsim.algorithms.zookeeper.Ensembles.notes;
import static electsim.algorithms.zookeeper.Ensembles.sent;
import static electsim.algorithms.zookeeper.Ensembles.zookeeper;
import static org.assertj.core.api.Assertions.assertThat;

import electsim.algorithms.Trials;
import electsim.algorithms.zookeeper.ElectionTransport.Greeting;
import electsim.core.model.Effect.How;
import electsim.core.model.Host;
import electsim.core.model.Setup;
import electsim.core.model.Time;
import electsim.core.model.Workload;
import electsim.core.result.Outage;
import electsim.core.result.Trial;
import electsim.core.trace.TraceEvent;
import electsim.core.trace.TraceEvent.Sent;
import electsim.core.trace.TraceEvent.TimerExpired;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The rules of {@code FastLeaderElection} and {@code QuorumCnxManager}. */
class FastLeaderElectionTest {
  @Test
  void theEpochOutranksTheZxidWhichOutranksTheId() {
    List<Vote> ascending =
        List.of(
            Vote.NONE, new Vote(8, 1, 5), new Vote(9, 1, 5), new Vote(2, 1, 6), new Vote(1, 2, 0));

    for (int i = 0; i < ascending.size(); i++) {
      for (int j = 0; j < ascending.size(); j++) {
        assertThat(ascending.get(i).beats(ascending.get(j))).isEqualTo(i > j);
      }
    }
  }

  @Test
  void aLongerLogBeatsAHigherId() {
    Setup.Builder setup =
        ensemble(3)
            .workload(Workload.writes(100))
            .faults(kill(2).lasting(Time.SECOND), kill(3).startingAt(Time.SECOND))
            .duration(Time.seconds(2));

    assertThat(zookeeper(setup).outages(10)).extracting(Outage::winner).containsOnly(1);
  }

  @Test
  void withUnevenLogsAnySurvivorMayWin() {
    assertThat(zookeeper(ensemble(5).unevenLogs(true).faults(kill(5))).outages(100))
        .extracting(Outage::winner)
        .containsOnly(1, 2, 3, 4);
  }

  @Test
  void aColdStartElectsTheHighestId() {
    assertThat(zookeeper(Setup.voters(5).start(Setup.Start.COLD)).outages(50))
        .hasSize(50)
        .allMatch(outage -> outage.winner() == 5 && outage.isFinished());
  }

  @Test
  void aRestartedServerJoinsWithoutAnElectionOrAFinalWait() {
    for (int restarted : new int[] {1, 3}) {
      Setup.Builder setup =
          ensemble(3).initialLeader(2).faults(kill(restarted).lasting(Time.SECOND));

      assertThat(zookeeper(setup.duration(Time.seconds(2))).run(50))
          .allSatisfy(
              trial -> {
                assertThat(trial.leadership().leaderChanges()).isZero();
                assertThat(millis(trial.leadership().leaderlessNanos(restarted - 1)))
                    .isBetween(1.0, 50.0);
              });
    }
  }

  @Test
  void theWaitBeforeResendingDoublesUpToAMinute() {
    List<TraceEvent> trace =
        zookeeper(ensemble(3).faults(kill(2, 3)).duration(Time.SECOND)).trace(1);
    List<Long> timeouts =
        events(trace, TimerExpired.class).stream()
            .filter(timer -> timer.name().equals("notification timeout"))
            .map(TimerExpired::atNanos)
            .toList();

    assertThat(IntStream.range(0, 10).mapToLong(i -> timeouts.get(i + 1) - timeouts.get(i)))
        .map(gap -> Math.round(millis(gap)))
        .containsExactly(
            400L, 800L, 1_600L, 3_200L, 6_400L, 12_800L, 25_600L, 51_200L, 60_000L, 60_000L);
  }

  @Test
  void aLowerIdDialsOnlyToBeCalledBack() {
    Setup.Builder setup =
        ensemble(3).network(latency(10)).host(Host.INSTANT).faults(kill(1).lasting(Time.SECOND));
    List<TraceEvent> trace = zookeeper(setup.duration(Time.seconds(2))).trace(1);
    List<Sent> greetings =
        sent(trace, Greeting.class).stream().filter(s -> s.from() + s.to() == 1 + 3).toList();
    Sent firstVote =
        sent(trace, Notification.class).stream().filter(s -> s.to() == 3).findFirst().orElseThrow();

    assertThat(greetings).extracting(Sent::from).startsWith(1, 3);
    assertThat(millis(firstVote.atNanos() - greetings.get(0).atNanos())).isEqualTo(40);
  }

  @Test
  void onlyTheNewestVoteWaitsForAConnection() {
    Setup.Builder setup =
        Setup.voters(5).start(Setup.Start.COLD).faults(isolate(4).lasting(Time.millis(100)));
    List<Sent> votes = sent(zookeeper(setup).trace(1), Notification.class);

    assertThat(votes)
        .filteredOn(s -> s.from() == 1 && s.to() == 1)
        .first()
        .matches(s -> candidateIn(s) == 1);
    assertThat(votes)
        .filteredOn(s -> s.from() == 1 && s.to() == 4)
        .isNotEmpty()
        .allMatch(s -> candidateIn(s) == 5);
  }

  private static int candidateIn(Sent sent) {
    return ((Notification) sent.message()).vote().leader();
  }

  @Test
  void aDialThatHangsDelaysNoVoteToOthers() {
    Setup.Builder setup = Setup.voters(3).start(Setup.Start.COLD).faults(stop(How.CRASH, 3));

    assertThat(zookeeper(setup).millis(20, Outage::electedNanos)[19]).isLessThan(220);
  }

  /** Voters answer with their last settled vote until they have settled on another. */
  @Test
  void anObserverThatAsksDuringTheVoteFirstTriesTheDeadLeader() {
    Trials trials = zookeeper(ensemble(3).observers(1).faults(kill(3)));

    assertThat(median(trials.millis(100, Outage::servingNanos))).isLessThan(340);
    assertThat(median(trials.millis(100, Outage::agreedNanos))).isBetween(750.0, 900.0);
    assertThat(notes(trials.trace(1), "sleeps before dialling"))
        .filteredOn(note -> note.node() == 4)
        .hasSize(4);
  }

  @Test
  void anObserverOutOfStepDoesNotStormEvenWithNoLatency() {
    Setup.Builder setup =
        ensemble(5)
            .observers(1)
            .network(latency(0))
            .host(Host.INSTANT)
            .faults(kill(3, 4, 5).lasting(Time.seconds(10)))
            .stopWhenRecovered(true);
    Trial trial = zookeeper(setup).with("roleShutdown", exactly(1)).run();

    assertThat(trial.recovered()).isTrue();
    assertThat(trial.events()).isLessThan(10_000);
  }
}
