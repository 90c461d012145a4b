package electsim.algorithms.opensearch;

import static electsim.algorithms.Fixtures.stop;
import static electsim.algorithms.Fixtures.targets;
import static electsim.algorithms.elastic.Clusters.DELAY;
import static electsim.algorithms.elastic.Clusters.cluster;
import static electsim.algorithms.elastic.Clusters.noted;
import static electsim.algorithms.elastic.Clusters.sent;
import static electsim.algorithms.opensearch.Products.instant;
import static electsim.algorithms.opensearch.Products.lastState;
import static electsim.core.model.Distribution.constant;
import static electsim.core.model.Distribution.zero;
import static electsim.core.model.Effect.How.CRASH;
import static electsim.core.model.Effect.How.KILL;
import static electsim.core.model.Effect.How.PAUSE;
import static electsim.core.model.Time.millis;
import static electsim.core.model.Time.seconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import electsim.algorithms.Latencies;
import electsim.algorithms.Trials;
import electsim.algorithms.opensearch.Messages.PreVote;
import electsim.core.model.Effect;
import electsim.core.model.Fault;
import electsim.core.model.Host;
import electsim.core.model.Network;
import electsim.core.model.Setup;
import electsim.core.model.Target;
import electsim.core.model.Workload;
import electsim.core.result.Outage;
import electsim.core.result.Trial;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The rules that all three products share. */
@ParameterizedClass
@EnumSource(Product.class)
class CoordinationTest {
  @Parameter Product product;

  private Trials run(Setup.Builder setup) {
    return instant(product, setup);
  }

  @Test
  void aColdClusterFormsOnceMostOfItsFirstVotersAreUp() {
    for (int voters : new int[] {1, 2, 3, 6}) {
      assertThat(run(cluster(voters).observers(1).start(Setup.Start.COLD)).run(3))
          .allMatch(trial -> trial.recovered() && trial.simulatedNanos() < seconds(3));
    }
    Setup.Builder oneDown = cluster(3, stop(KILL, 3)).start(Setup.Start.COLD);
    Setup.Builder twoDown = cluster(3, stop(KILL, 2, 3)).start(Setup.Start.COLD);

    assertThat(run(oneDown).run().recovered()).isTrue();
    assertThat(run(twoDown).run().recovered()).isFalse();
  }

  @Test
  void attemptsBackOffUpToTheCap() {
    // Node 3 never gives the leader up, and so refuses every pre-vote.
    Fault link = Fault.of(new Effect.Cut(targets(1), targets(2), 1, Effect.Cut.Scope.BOTH_WAYS));
    Trials trials =
        run(cluster(3, link).duration(seconds(200))).with("election.max_timeout", seconds(1));
    List<Long> attempts = sent(trials.trace(1), 2, PreVote.class);
    List<Long> gaps =
        IntStream.range(1, attempts.size())
            .mapToObj(n -> attempts.get(n) - attempts.get(n - 1))
            .toList();

    assertThat(gaps.get(0)).isBetween(millis(501), millis(700));
    assertThat(gaps).allMatch(gap -> gap >= millis(501) && gap <= millis(1500));
    assertThat(gaps).anyMatch(gap -> gap > millis(1450));
    assertThat(trials.run().leadership().leaderChanges()).isZero();
  }

  @Test
  void aLeaderThatIsCutOffFallsWhenItCannotCommitTheRemovals() {
    Fault alone = Fault.isolate(new Target.Id(1)).lasting(seconds(100));
    Trials trials = run(cluster(3, alone).stopWhenRecovered(true));

    assertThat(noted(trials.trace(1), 1, "could not commit"))
        .singleElement()
        .matches(at -> at > seconds(32) && at < seconds(33.1));
    assertThat(trials.run().recovered()).isTrue();
  }

  @Test
  void aWokenLeaderIsRefusedAndRejoinsWithoutAnElection() {
    Setup.Builder setup =
        cluster(3, stop(PAUSE, 1).lasting(seconds(70)))
            .workload(Workload.writes(1).with(new Workload.Patience(seconds(99), 0, 1, 1000)))
            .stopWhenRecovered(true);

    assertThat(run(setup).run(3))
        .allMatch(trial -> trial.recovered() && !trial.violations().any())
        .anyMatch(trial -> trial.leadership().leaderChanges() == 1);
  }

  @Test
  void aWinnerThatLacksAMembersVoteTakesANewTerm() {
    Network slow = Network.of(constant(millis(8)), Network.Transport.TCP);
    Trials trials = run(cluster(5, stop(KILL, 1)).network(slow).duration(seconds(3)));
    List<String> afterwards =
        LongStream.rangeClosed(1, 20)
            .mapToObj(trials::trace)
            .filter(
                t -> IntStream.range(2, 6).anyMatch(n -> !noted(t, n, "lacks the vote").isEmpty()))
            .map(trace -> lastState(trace, 2))
            .toList();

    assertThat(afterwards).isNotEmpty().noneMatch(state -> state.contains("term 2,"));
  }

  @Test
  void dataNodesFollowButNeitherStandNorCount() {
    Trials enough = run(cluster(3, stop(KILL, 1)).observers(3));
    Trial tooFew = run(cluster(3, stop(KILL, 1, 2)).observers(3)).run();

    assertThat(enough.outages(20)).extracting(Outage::winner).containsOnly(2, 3);
    assertThat(enough.run().recovered()).isTrue();
    assertThat(sent(enough.trace(1), 4, PreVote.class)).isEmpty();
    assertThat(tooFew.recovered()).isFalse();
  }

  @Test
  void aMemberThatAnswersChecksButStoresNothingIsRemovedForLagging() {
    Fault held = Fault.of(new Effect.SlowDisk(targets(3), null));
    Trials trials = run(cluster(3, held, stop(KILL, 4)).observers(1).duration(seconds(130)));
    if (product == Product.OPENSEARCH) {
      trials.with("monitor.fs.health.enabled", false);
    }

    assertThat(noted(trials.trace(1), 1, "lagging")).containsExactly(DELAY + seconds(30 + 90));
  }

  /** The client's round trip and each phase take 2 ms, and all members sync at once in 10. */
  @ParameterizedTest
  @CsvSource({"1,16", "2,18"})
  void aWriteIsAnsweredOnceAllHaveAppliedIt(int server, double millis) {
    Workload load =
        Workload.writes(2)
            .with(new Workload.Access(Workload.Choice.ANY, List.of(server), "", null));
    Setup.Builder setup = cluster(3).host(Host.of(zero(), constant(millis(10)))).workload(load);

    assertThat(Latencies.millis(run(setup.duration(seconds(3))).run().requests().writeLatencies()))
        .containsOnly(millis);
  }

  /** The first writes set out before the old leader is found faulty, and so wait for it too. */
  @Test
  void aSilentLeaderCostsWritersASecondPublishTimeout() {
    Setup.Builder setup =
        cluster(3, stop(CRASH, 1)).workload(Workload.writes(1)).duration(seconds(120));

    assertThat(run(setup).run().requests().outageNanos()).isBetween(seconds(91), seconds(95));
  }

  @Test
  void twoNodesBearTheLossOfTheFollowerOnly() {
    Trials trials = run(cluster(2, stop(KILL, 2)).duration(seconds(5)));

    assertThat(trials.outages(1)).isEmpty();
    assertThat(trials.protocol().warnings()).singleElement().asString().contains("Two eligible");
    assertThat(run(cluster(2, stop(KILL, 1))).run().recovered()).isFalse();
  }

  @Test
  void whatTheServerWouldRefuseIsRefused() {
    Trials inverted =
        run(cluster(3))
            .with("election.initial_timeout", seconds(2))
            .with("election.max_timeout", seconds(1));
    Trials hasty = run(cluster(3)).with("fault_detection.leader_check.interval", millis(50));

    assertThatThrownBy(inverted::protocol)
        .hasMessageContaining("at least election.initial_timeout");
    assertThatThrownBy(hasty::protocol).hasMessageContaining("at least 100ms");
  }
}
