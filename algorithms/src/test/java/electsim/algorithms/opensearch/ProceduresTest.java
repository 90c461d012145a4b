package electsim.algorithms.opensearch;

import static electsim.algorithms.elastic.Clusters.cluster;
import static electsim.algorithms.elastic.Clusters.noted;
import static electsim.algorithms.opensearch.Products.lastState;
import static electsim.core.model.Effect.How.SHUTDOWN;
import static electsim.core.model.Target.Word.ALL;
import static electsim.core.model.Time.millis;
import static electsim.core.model.Time.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import electsim.algorithms.Trials;
import electsim.core.api.Algorithm;
import electsim.core.model.AdminRequest;
import electsim.core.model.Setup;
import electsim.core.model.Step;
import electsim.core.model.Target;
import electsim.core.model.Workload;
import electsim.core.result.Trial;
import electsim.core.trace.TraceEvent;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** Restarts, and changes of members by the products' own rules, with the default overheads. */
@ParameterizedClass
@CsvSource({"opensearch", "elasticsearch"})
class ProceduresTest {
  @Parameter String type;

  private Trials run(Setup.Builder setup) {
    Algorithm algorithm = type.equals("opensearch") ? new OpenSearch() : new Elasticsearch();
    return Trials.of(algorithm, setup.workload(Workload.writes(5)));
  }

  private static Step remove(int node) {
    return Step.asking(AdminRequest.Kind.REMOVE, node);
  }

  private static Step start(int node) {
    return Step.of(new Step.Start(), new Target.Id(node));
  }

  private static Step shutDown(int node) {
    return Step.of(new Step.Stop(SHUTDOWN), new Target.Id(node));
  }

  private static boolean wentWell(Trial trial) {
    return trial.procedure().completed() && trial.recovered() && !trial.violations().any();
  }

  @Test
  void aRollingRestartCostsOnlyTheLeadersElection() {
    Trials trials = run(cluster(5).observers(1).procedure(Step.of(Step.Restart.DEFAULT, ALL)));

    assertThat(trials.run(5))
        .allMatch(ProceduresTest::wentWell)
        .allMatch(trial -> trial.outages().get(0).startNanos() > seconds(25));
    assertThat(lastState(trials.trace(1), 1)).endsWith("voters [1, 2, 3, 4, 5]");
  }

  @Test
  void aWipedNodeIsANewOneAndTakesItsOldSelfsSeat() {
    Step wipe = Step.of(new Step.Restart(Step.Restart.DEFAULT.stop(), seconds(5), true), ALL);

    assertThat(run(cluster(3).procedure(wipe)).run(5)).allMatch(ProceduresTest::wentWell);
  }

  @Test
  void wipingAMajorityAtOnceEndsTheCluster() {
    Step wipe = Step.of(new Step.Restart(Step.Restart.DEFAULT.stop(), 1, true), ALL).then(0);
    Trial trial = run(cluster(3).procedure(wipe)).run();

    assertThat(trial.recovered()).isFalse();
    assertThat(trial.violations().any()).isFalse();
  }

  @Test
  void aSpareJoinsWhenStartedAndIsSeatedOnceThatKeepsTheNumberOdd() {
    Setup.Builder setup = cluster(3).spares(2);

    assertThat(lastState(run(setup.procedure(start(4))).trace(1), 4))
        .matches("follower of 1.*voters \\[1, 2, 3]");
    assertThat(lastState(run(setup.procedure(start(4), start(5))).trace(1), 4))
        .endsWith("voters [1, 2, 3, 4, 5]");
  }

  @Test
  void anExcludedLeaderGivesUpItsSeatAndThenAbdicates() {
    Step add = Step.asking(AdminRequest.Kind.ADD_VOTER, 4);
    Trials trials = run(cluster(3).spares(1).procedure(add, start(4), remove(1), shutDown(1)));
    List<TraceEvent> trace = trials.trace(1);

    assertThat(noted(trace, 1, "abdicates")).hasSize(1);
    assertThat(lastState(trace, 2)).endsWith("voters [2, 3, 4]");
    assertThat(trials.run(10))
        .allMatch(ProceduresTest::wentWell)
        .allMatch(trial -> trial.outages().stream().allMatch(o -> o.servingNanos() < millis(150)));
  }

  @Test
  void exclusionsLetAClusterShrinkBelowThree() {
    Setup.Builder excluded = cluster(3).procedure(remove(2), remove(3), shutDown(2), shutDown(3));
    Setup.Builder justStopped = cluster(3).procedure(shutDown(2), shutDown(3));

    assertThat(run(excluded).run()).matches(ProceduresTest::wentWell);
    assertThat(run(excluded).outages(1)).isEmpty();
    assertThat(run(justStopped).run().procedure().completed()).isFalse();
  }

  @Test
  void addingLiftsAnExclusion() {
    Step add = Step.asking(AdminRequest.Kind.ADD_VOTER, 3);

    assertThat(lastState(run(cluster(3).procedure(remove(3))).trace(1), 1)).endsWith("voters [1]");
    assertThat(lastState(run(cluster(3).procedure(remove(3), add)).trace(1), 1))
        .endsWith("voters [1, 2, 3]");
  }

  @Test
  void theLastVoterCannotBeExcluded() {
    Step last = remove(1).givingUpAfter(seconds(5.5));

    assertThat(run(cluster(1).procedure(last)).run().procedure().stuck().reason())
        .contains("timed out waiting for voting config exclusions");
  }
}
