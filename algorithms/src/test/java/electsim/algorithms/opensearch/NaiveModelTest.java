package electsim.algorithms.opensearch;

import static electsim.algorithms.Fixtures.mean;
import static electsim.algorithms.Fixtures.stop;
import static electsim.algorithms.Fixtures.targets;
import static electsim.algorithms.elastic.Clusters.cluster;
import static electsim.algorithms.elastic.Clusters.noted;
import static electsim.algorithms.opensearch.Products.instant;
import static electsim.algorithms.opensearch.Products.lastState;
import static electsim.algorithms.opensearch.Products.messages;
import static electsim.core.model.Distribution.constant;
import static electsim.core.model.Distribution.uniform;
import static electsim.core.model.Effect.How.CRASH;
import static electsim.core.model.Effect.How.KILL;
import static electsim.core.model.Effect.How.PAUSE;
import static electsim.core.model.Effect.How.SHUTDOWN;
import static electsim.core.model.Time.millis;
import static electsim.core.model.Time.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import electsim.algorithms.Trials;
import electsim.algorithms.opensearch.Messages.Join;
import electsim.algorithms.opensearch.Messages.PreVoteReply;
import electsim.algorithms.opensearch.Messages.StartJoin;
import electsim.core.model.Effect;
import electsim.core.model.Fault;
import electsim.core.model.Network;
import electsim.core.model.Setup;
import electsim.core.model.Time;
import electsim.core.result.Outage;
import electsim.core.result.Trial;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** The points that a model misses if it takes this protocol for Raft. */
@ParameterizedClass
@EnumSource(Product.class)
class NaiveModelTest {
  private static final String LEADER_TIMEOUT = "fault_detection.leader_check.timeout";

  @Parameter Product product;

  private Trials run(Setup.Builder setup) {
    return instant(product, setup);
  }

  @Test
  void aKillOrAShutdownSkipsDetectionAndLeavesOnlyTheDraw() {
    for (Fault loss : List.of(stop(KILL, 1), stop(SHUTDOWN, 1))) {
      Trials trials = run(cluster(3, loss).network(quick()));

      assertThat(trials.millis(300, Outage::detectedNanos)).containsOnly(0.001);
      double[] elected = trials.millis(300, Outage::electedNanos);
      assertThat(elected[150]).as("the lesser of two draws up to 100 ms").isBetween(25.0, 35.0);
      assertThat(elected[150] % 1).as("in whole milliseconds").isLessThan(0.05);
    }
  }

  @Test
  void silenceTakesTheTimeoutsAndTheIntervalsBetweenThem() {
    double[] detected =
        run(cluster(3, stop(CRASH, 1)))
            .with(LEADER_TIMEOUT, seconds(2))
            .with("fault_detection.leader_check.retry_count", 4)
            .with("publish.timeout", seconds(1))
            .millis(150, Outage::detectedNanos);

    assertThat(detected[0]).isBetween(10_998.0, 11_040.0);
    assertThat(detected[149]).isBetween(11_960.0, 12_002.0);
  }

  @Test
  void slowStepsCauseSplitVotesWhichCostHalfASecondAndDepositionsWhichCostLess() {
    Network slow = Network.of(constant(millis(4)), Network.Transport.TCP);
    List<Outage> conflicts =
        run(cluster(3, stop(KILL, 1)).network(slow)).outages(200).stream()
            .filter(outage -> outage.rounds() > 1)
            .toList();

    assertThat(conflicts.size())
        .as("draws within four to six hops of each other")
        .isBetween(40, 100);
    assertThat(conflicts).anyMatch(outage -> outage.firstElectedNanos() > millis(500));
    assertThat(conflicts).anyMatch(outage -> outage.electedNanos() < millis(200));
    assertThat(run(cluster(3, stop(KILL, 1)).network(quick())).outages(200))
        .as("with instant steps only equal draws collide")
        .filteredOn(outage -> outage.rounds() > 1)
        .hasSizeLessThan(7);
  }

  @Test
  void aFrozenLeadersSuccessorAppliesItsElectionAPublishTimeoutLater() {
    Trials trials = run(cluster(3, stop(PAUSE, 1)).duration(seconds(70)));
    Outage outage = trials.outages(1).get(0);
    long removedNanos = noted(trials.trace(1), outage.winner(), "will remove 1#").get(0);

    assertThat(outage.servingNanos()).isBetween(seconds(32), seconds(33.2));
    assertThat(outage.agreedNanos() - outage.electedNanos()).isEqualTo(seconds(30));
    assertThat(removedNanos - outage.electedNanos()).isEqualTo(seconds(32));
  }

  @Test
  void preVotesFailUntilAQuorumHasNoticed() {
    Trials trials =
        run(cluster(3, stop(PAUSE, 1)))
            .with(2, LEADER_TIMEOUT, seconds(1))
            .with(3, LEADER_TIMEOUT, seconds(3));
    Outage outage = trials.outages(1).get(0);

    assertThat(outage.detectedNanos()).isBetween(seconds(5), seconds(6));
    assertThat(outage.electedNanos()).isBetween(seconds(11), seconds(12.2));
    assertThat(outage.rounds()).isEqualTo(1);
    assertThat(messages(trials.trace(1), 3, PreVoteReply.class))
        .hasSizeGreaterThan(5)
        .first()
        .matches(reply -> !reply.isOk());
  }

  @Test
  void followersThatAdoptedTheLeaderTogetherNoticeTogether() {
    Trials trials =
        run(cluster(3, stop(PAUSE, 1)))
            .with(LEADER_TIMEOUT, seconds(1))
            .with("publish.timeout", seconds(1));
    double together = mean(trials.millis(200, Outage::detectedNanos));
    trials.with("adoptionLag", uniform(0, seconds(1)));
    double apart = mean(trials.millis(200, Outage::detectedNanos));

    assertThat(together).as("one uniform phase").isBetween(5_440.0, 5_560.0);
    assertThat(apart).as("the lesser of two").isBetween(5_280.0, 5_390.0);
  }

  @Test
  void aFresherNodeVotesAndItIsTheCandidateWhoObjects() {
    // Only node 2 gets the state that removes node 6.
    Fault cut =
        Fault.of(new Effect.Cut(targets(1), targets(3, 4, 5), 1, Effect.Cut.Scope.BOTH_WAYS));
    Fault crash = stop(CRASH, 1).startingAt(millis(50));
    Trials trials = run(cluster(5, cut, stop(KILL, 6), crash).observers(1).duration(seconds(35)));

    assertThat(LongStream.rangeClosed(1, 6).mapToObj(trials::trace))
        .anyMatch(
            trace ->
                IntStream.of(3, 4, 5)
                    .anyMatch(node -> !noted(trace, node, "rejects the vote of 2#").isEmpty()));
  }

  @Test
  void aCandidatesOwnVoteIsARequestThatARivalsCanOvertake() {
    Trials trials = run(cluster(3, stop(KILL, 1))).with("handOff", uniform(0, millis(50)));

    assertThat(LongStream.rangeClosed(1, 100).mapToObj(trials::trace))
        .anyMatch(
            trace ->
                messages(trace, 2, StartJoin.class).stream().anyMatch(call -> call.term() == 2)
                    && messages(trace, 2, Join.class).stream()
                        .anyMatch(join -> join.term() == 2 && join.vote() != null));
  }

  @Test
  void fourNodesHaveThreeVotersSoOneHalfOfAnEvenSplitGoesOn() {
    for (int partner = 2; partner <= 4; partner++) {
      Fault halves = Fault.of(new Effect.Partition(List.of(targets(1, partner))));
      Trials trials = run(cluster(4, halves).duration(seconds(100)));

      assertThat(lastState(trials.trace(1), 1)).matches(".*voters \\[1, \\d, \\d].*");
      assertThat(trials.outages(3)).allMatch(Outage::isFinished);
    }
  }

  @Test
  void fiveNodesSurviveThreeFailuresIfTheyAreWellSpaced() {
    Fault first = stop(KILL, 5);
    Fault second = stop(KILL, 4).startingAt(seconds(1));
    Setup.Builder spaced = cluster(5, first, second, stop(KILL, 1).startingAt(seconds(2)));

    assertThat(run(spaced).run(5)).allMatch(Trial::recovered);
    assertThat(run(spaced).with("auto_shrink_voting_configuration", false).run().recovered())
        .isFalse();
    assertThat(run(cluster(5, stop(KILL, 1, 4, 5))).run().recovered()).isFalse();
  }

  private static Network quick() {
    return Network.of(constant(Time.micros(1)), Network.Transport.TCP);
  }
}
