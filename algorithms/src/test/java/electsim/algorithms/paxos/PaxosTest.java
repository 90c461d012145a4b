package electsim.algorithms.paxos;

import static electsim.algorithms.Fixtures.events;
import static electsim.algorithms.Fixtures.stop;
import static electsim.core.model.Time.millis;
import static electsim.core.model.Time.seconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import electsim.algorithms.Trials;
import electsim.algorithms.paxos.PaxosMessage.AppendEntries;
import electsim.algorithms.paxos.PaxosMessage.RequestVote;
import electsim.algorithms.paxos.PaxosMessage.Vote;
import electsim.algorithms.raft.plain.Raft;
import electsim.core.api.Algorithm;
import electsim.core.api.Message;
import electsim.core.model.Demand;
import electsim.core.model.Distribution;
import electsim.core.model.Effect.How;
import electsim.core.model.Fault;
import electsim.core.model.Setup;
import electsim.core.model.Step;
import electsim.core.model.Target;
import electsim.core.model.Workload;
import electsim.core.result.Outage;
import electsim.core.result.Trial;
import electsim.core.trace.TraceEvent;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The differences from Raft that Howard and Mortier list, and what the two share. */
class PaxosTest {
  private static final Fault LEADER_CRASH = Fault.stop(How.CRASH, Target.Word.LEADER);

  /**
   * Node 3 misses two seconds of writes, and comes back with a short timeout as the leader dies.
   */
  private static Trials withALaggard(Algorithm algorithm) {
    Setup.Builder setup =
        Setup.voters(3)
            .initialLeader(1)
            .workload(Workload.writes(100).withSize(1000))
            .faults(
                stop(How.KILL, 3).lasting(seconds(2)), stop(How.CRASH, 1).startingAt(seconds(2)))
            .duration(seconds(4));
    return Trials.of(algorithm, setup)
        .with(3, "electionTimeout", Distribution.constant(millis(80)));
  }

  private static List<TraceEvent.Sent> sent(Trials trials, Class<? extends Message> type) {
    return events(trials.trace(1), TraceEvent.Sent.class).stream()
        .filter(sent -> type.isInstance(sent.message()))
        .toList();
  }

  @Test
  void eachTermBelongsToOneServer() {
    Trials cold = Trials.of(new Paxos(), Setup.voters(5).start(Setup.Start.COLD));

    assertThat(
            sent(
                cold.with("electionTimeout", Distribution.constant(millis(150))),
                RequestVote.class))
        .hasSize(20)
        .allMatch(sent -> ((RequestVote) sent.message()).term() % 5 == sent.from() - 1);
  }

  @Test
  void ofCandidatesThatStandTogetherTheHighestTermWinsAtOnce() {
    Trials trials =
        Trials.of(new Paxos(), Setup.voters(5).initialLeader(1).faults(LEADER_CRASH))
            .with("electionTimeout", Distribution.constant(millis(150)));

    assertThat(trials.outages(200))
        .hasSizeGreaterThanOrEqualTo(200)
        .allMatch(outage -> outage.servingNanos() < millis(165));
  }

  @Test
  void withWideTimeoutsItFailsOverAsRaftDoes() {
    Setup.Builder setup = Setup.voters(5).faults(LEADER_CRASH);

    assertThat(Trials.of(new Paxos(), setup).millis(1000, Outage::servingNanos)[500])
        .isCloseTo(
            Trials.of(new Raft(), setup).millis(1000, Outage::servingNanos)[500],
            withinPercentage(4));
  }

  @Test
  void aServerThatLagsMayWinAndTheVotesBringWhatItLacks() {
    Trials paxos = withALaggard(new Paxos());

    assertThat(paxos.run(10))
        .allMatch(trial -> trial.outages().get(0).winner() == 3 && !trial.violations().any());
    assertThat(sent(paxos, Vote.class).get(0).message().sizeBytes()).isBetween(195_000L, 210_000L);
    assertThat(withALaggard(new Raft()).outages(10)).allMatch(outage -> outage.winner() == 2);
  }

  @Test
  void aNewLeaderSendsAgainWhatItHadNotSeenCommitted() {
    long bytes =
        sent(withALaggard(new Paxos()), AppendEntries.class).stream()
            .filter(sent -> sent.from() == 3 && sent.to() == 2)
            .mapToLong(sent -> sent.message().sizeBytes())
            .max()
            .orElseThrow();

    assertThat(bytes).isGreaterThan(195_000);
  }

  @Test
  void aRestartedServerIsSentOnlyWhatItMissed() {
    Setup.Builder setup =
        Setup.voters(3)
            .initialLeader(1)
            .workload(Workload.writes(100).withSize(1000))
            .faults(stop(How.CRASH, 1).startingAt(seconds(5)).lasting(seconds(1)))
            .duration(seconds(8));

    assertThat(sent(Trials.of(new Paxos(), setup), AppendEntries.class))
        .filteredOn(sent -> sent.to() == 1 && sent.message().sizeBytes() > 50_000)
        .singleElement()
        .matches(sent -> sent.message().sizeBytes() < 150_000);
  }

  @Test
  void aLeaderThatIsCutOffAnswersNoRead() {
    Workload reads =
        Workload.of(new Demand.OpenLoop(0, 100, Demand.Arrivals.FIXED))
            .with(new Workload.Access(Workload.Choice.ANY, List.of(1), "", null));
    Setup.Builder setup = Setup.voters(3).initialLeader(1).workload(reads).duration(seconds(1));

    assertThat(Trials.of(new Paxos(), setup).run().requests().reads()).isGreaterThan(95);
    assertThat(
            Trials.of(new Paxos(), setup.faults(Fault.isolate(new Target.Id(1))))
                .run()
                .requests()
                .reads())
        .isLessThan(2);
  }

  @Test
  void aRollingRestartLosesNothing() {
    Setup.Builder setup =
        Setup.voters(3)
            .observers(1)
            .workload(Workload.writes(10))
            .procedure(Step.of(Step.Restart.DEFAULT, Target.Word.ALL));

    assertThat(Trials.of(new Paxos(), setup).run(5))
        .allMatch(trial -> trial.procedure().completed() && !trial.violations().any());
  }

  @Test
  void staysSafeAndRecoversUnderRandomFaults() {
    for (long seed = 1; seed <= 200; seed++) {
      Trial trial = Trials.random(new Paxos(), Map.of(), seed).run();

      assertThat(trial.violations().all()).as("seed %s", seed).isEmpty();
      assertThat(trial.recovered()).as("seed %s", seed).isTrue();
    }
  }
}
