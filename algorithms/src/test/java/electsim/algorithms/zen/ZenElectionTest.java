package electsim.algorithms.zen;

import static electsim.algorithms.Fixtures.mean;
import static electsim.algorithms.Fixtures.stop;
import static electsim.algorithms.elastic.Clusters.DELAY;
import static electsim.algorithms.elastic.Clusters.ROUND_TRIP;
import static electsim.algorithms.elastic.Clusters.cluster;
import static electsim.algorithms.elastic.Clusters.noted;
import static electsim.algorithms.elastic.Clusters.sent;
import static electsim.algorithms.elastic.Clusters.states;
import static electsim.algorithms.zen.Zens.id;
import static electsim.algorithms.zen.Zens.ids;
import static electsim.algorithms.zen.Zens.zen;
import static electsim.core.model.Effect.How.CRASH;
import static electsim.core.model.Effect.How.KILL;
import static electsim.core.model.Effect.How.PAUSE;
import static electsim.core.model.Effect.How.SHUTDOWN;
import static electsim.core.model.Time.millis;
import static electsim.core.model.Time.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import electsim.algorithms.Trials;
import electsim.algorithms.zen.Messages.Join;
import electsim.algorithms.zen.Messages.Ping;
import electsim.core.model.Distribution;
import electsim.core.model.Fault;
import electsim.core.model.Host;
import electsim.core.model.Setup;
import electsim.core.result.Outage;
import electsim.core.result.Trial;
import electsim.core.trace.TraceEvent;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Detection, ping rounds and joins in Elasticsearch 2.4: the points that a naive model misses. */
class ZenElectionTest {
  @Test
  void warnsOfWhatAHugeClusterCostsToSimulate() {
    assertThat(zen(cluster(300)).protocol().warnings()).isEmpty();
    assertThat(zen(cluster(301)).protocol().warnings()).singleElement().asString().contains("cube");
  }

  @Test
  void theLowestIdWins() {
    Trials trials = zen(cluster(5, stop(KILL, 1)));
    List<Outage> outages = trials.outages(20);

    for (int trial = 1; trial <= outages.size(); trial++) {
      List<TraceEvent> trace = trials.trace(trial);
      int lowest = Stream.of(2, 3, 4, 5).min(Comparator.comparing(n -> id(trace, n))).orElseThrow();
      assertThat(outages.get(trial - 1).winner()).isEqualTo(lowest);
    }
    assertThat(outages).extracting(Outage::winner).contains(2, 3, 4, 5);
  }

  @Test
  void aReturningNodeHasANewIdAndNeverTakesOver() {
    Trials trials = zen(cluster(3, stop(KILL, 1).lasting(seconds(10))).duration(seconds(20)));

    assertThat(ids(trials.trace(1), 1)).hasSize(2);
    assertThat(trials.run(20))
        .allMatch(trial -> trial.recovered() && trial.leadership().leaderChanges() == 1);
  }

  @Test
  void havingJoinedOnceOutranksTheId() {
    Trials trials = zen(cluster(3, stop(KILL, 1), stop(KILL, 2).lasting(millis(100))));

    assertThat(trials.outages(20)).extracting(Outage::winner).containsOnly(3);
  }

  @Test
  void aKilledMasterIsNoticedAsSoonAsItsSocketsClose() {
    Distribution none = Distribution.zero();
    Host host = new Host(none, none, 0, Distribution.constant(millis(15)));

    assertThat(zen(cluster(3, stop(KILL, 1)).host(host)).outages(10))
        .extracting(Outage::detectedNanos)
        .containsOnly(millis(15) + DELAY);
  }

  @Test
  void aSilentMasterIsNoticedAfterTheRetriesPlusThePhase() {
    for (Fault silence : List.of(stop(PAUSE, 1), stop(CRASH, 1))) {
      double[] detected =
          zen(cluster(3, silence))
              .with("fd.ping_timeout", seconds(2))
              .with("fd.ping_retries", 4)
              .millis(200, Outage::detectedNanos);

      assertThat(detected[0]).isBetween(7_998.0, 8_030.0);
      assertThat(detected[199]).isBetween(8_970.0, 9_002.0);
    }
  }

  @Test
  void followersThatAdoptedTheMasterTogetherNoticeTogether() {
    Trials trials = zen(cluster(7, stop(PAUSE, 1))).with("fd.ping_timeout", seconds(1));
    double together = mean(trials.millis(200, Outage::detectedNanos));
    trials.with("adoptionLag", Distribution.uniform(0, seconds(1)));
    double apart = mean(trials.millis(200, Outage::detectedNanos));

    assertThat(together).as("one uniform phase").isBetween(3_440.0, 3_560.0);
    assertThat(apart).as("the least of six").isBetween(3_110.0, 3_180.0);
  }

  @Test
  void aRoundNeverEndsEarlyAndNothingInItIsRandom() {
    // The last wave, then the join's way there, and its validation.
    long expected = seconds(3) + ROUND_TRIP + DELAY + ROUND_TRIP;

    assertThat(zen(cluster(5, stop(KILL, 1))).outages(20))
        .allMatch(outage -> outage.electionNanos() == expected && outage.rounds() == 1);
  }

  @Test
  void aSilentSeedProlongsTheRoundByHalf() {
    for (Fault silence : List.of(stop(PAUSE, 1), stop(CRASH, 1))) {
      assertThat(zen(cluster(3, silence)).with("ping_timeout", seconds(2)).outages(5))
          .extracting(Outage::electionNanos)
          .containsOnly(seconds(3) + DELAY + ROUND_TRIP);
    }
  }

  @Test
  void wavesGoAtTheStartTheMiddleAndTheEnd() {
    List<Long> pings = sent(zen(cluster(3, stop(KILL, 1))).trace(1), 2, Ping.class);

    // The other survivor is both a seed and a member.
    assertThat(pings.stream().map(at -> (at - DELAY) / millis(1)))
        .containsExactly(0L, 0L, 1500L, 1500L, 3000L, 3000L);
  }

  @Test
  void electionFollowersAndMasterAreThreeInstants() {
    Outage quick = zen(cluster(5, stop(KILL, 1))).outages(1).get(0);
    Outage stalled = zen(cluster(5, stop(KILL, 1), stop(PAUSE, 5))).outages(1).get(0);

    assertThat(quick.syncNanos()).isEqualTo(DELAY);
    assertThat(quick.agreedNanos() - quick.electedNanos()).isEqualTo(ROUND_TRIP);
    assertThat(stalled.syncNanos()).isEqualTo(DELAY);
    assertThat(stalled.agreedNanos() - stalled.electedNanos()).isEqualTo(seconds(30));
  }

  @Test
  void earlyJoinsAreHeldAndCount() {
    // Node 2 has the only seniority, so it wins, and its round is the slower.
    Trials trials =
        zen(cluster(3, stop(KILL, 1), stop(KILL, 3).lasting(millis(1))))
            .with(3, "ping_timeout", seconds(1));
    List<TraceEvent> trace = trials.trace(1);

    assertThat(sent(trace, 3, Join.class)).singleElement().matches(at -> at < millis(1100));
    assertThat(trials.outages(1).get(0).electionNanos()).isEqualTo(seconds(3) + ROUND_TRIP);
  }

  @Test
  void aSlowNodeAdoptsTheMasterInMidRound() {
    Trials trials = zen(cluster(4, stop(KILL, 1)).observers(1)).with(5, "ping_timeout", seconds(9));

    assertThat(trials.outages(5)).allMatch(outage -> outage.agreedNanos() < millis(3020));
    assertThat(sent(trials.trace(1), 5, Join.class)).isEmpty();
  }

  @Test
  void aStaleReportOfTheFrozenMasterCostsAJoinTimeout() {
    Trials trials =
        zen(cluster(3, stop(PAUSE, 1)))
            .with("fd.ping_timeout", seconds(1))
            .with(3, "fd.ping_timeout", seconds(3))
            .with("master_election.wait_for_joins_timeout", seconds(100));
    List<TraceEvent> trace = trials.trace(1);

    assertThat(noted(trace, 2, "picks 1#")).hasSize(1);
    assertThat(noted(trace, 2, "TIMED_OUT").get(0) - sent(trace, 2, Join.class).get(0))
        .isEqualTo(seconds(60));
  }

  @Test
  void aDeadNodeLivesOnInTheCacheAndCostsARound() {
    // Node 2 dies in the first round, after the others have cached its view.
    Trials trials = zen(cluster(5, stop(KILL, 1), stop(KILL, 2).startingAt(seconds(2))));

    for (int trial = 1; trial <= 12; trial++) {
      List<TraceEvent> trace = trials.trace(trial);
      boolean best = Stream.of(3, 4, 5).allMatch(n -> id(trace, 2).compareTo(id(trace, n)) < 0);
      assertThat(noted(trace, 3, "picks 2#")).hasSize(best ? 3 : 0);
    }
    assertThat(trials.outages(12)).extracting(Outage::rounds).contains(1L, 4L);
  }

  @Test
  void aRefusedJoinCostsAWholeRound() {
    List<Long> joins = sent(refusedJoins().trace(1), 3, Join.class);

    assertThat(joins.get(1) - joins.get(0)).isBetween(millis(4500), millis(4520));
  }

  /** Slow node 4 sends node 2 off to join the frozen master. Then node 3 starts, and picks 2. */
  static Trials refusedJoins() {
    Fault lateStart = stop(KILL, 3).lasting(seconds(11));
    return zen(cluster(3, stop(PAUSE, 1), lateStart).observers(1).duration(seconds(25)))
        .with("fd.ping_timeout", seconds(1))
        .with(4, "fd.ping_timeout", seconds(3));
  }

  @Test
  void dataNodesFollowButAreNeitherPickedNorCounted() {
    List<Outage> enough = zen(cluster(3, stop(KILL, 1)).observers(4)).outages(20);
    Trial tooFew = zen(cluster(3, stop(KILL, 1), stop(KILL, 2)).observers(4)).run();

    assertThat(enough).extracting(Outage::winner).containsOnly(2, 3);
    assertThat(enough).allMatch(outage -> outage.agreedNanos() < millis(3020));
    assertThat(tooFew.outages()).singleElement().matches(outage -> !outage.isFinished());
  }

  @Test
  void aCleanShutdownTellsTheSuccessorsAndTheMaster() {
    Setup.Builder slowToClose =
        cluster(3)
            .host(
                new Host(
                    Distribution.zero(), Distribution.zero(), 0, Distribution.constant(seconds(1))))
            .duration(seconds(5));
    List<TraceEvent> master = zen(slowToClose.faults(stop(SHUTDOWN, 1))).trace(1);
    List<TraceEvent> follower = zen(slowToClose.faults(stop(SHUTDOWN, 2))).trace(1);

    assertThat(noted(master, 2, "shut down")).containsExactly(DELAY);
    assertThat(noted(follower, 1, "it left")).containsExactly(DELAY);
    assertThat(states(follower, 3)).anyMatch(event -> event.state().contains("version 2"));
  }

  @Test
  void aColdStartTakesOneRound() {
    for (int voters : new int[] {1, 2, 5}) {
      assertThat(zen(cluster(voters).observers(1).start(Setup.Start.COLD)).outages(5))
          .allMatch(outage -> outage.agreedNanos() > seconds(3))
          .allMatch(outage -> outage.agreedNanos() < millis(3050));
    }
  }
}
