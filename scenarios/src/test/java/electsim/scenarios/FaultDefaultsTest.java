package electsim.scenarios;

import static electsim.scenarios.Examples.draft;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import electsim.core.api.Algorithm;
import electsim.core.api.Cluster;
import electsim.core.api.Context;
import electsim.core.api.Message;
import electsim.core.api.Node;
import electsim.core.api.Protocol;
import electsim.core.api.Quorum;
import electsim.core.api.Setting;
import electsim.core.api.StableStart;
import electsim.core.engine.Simulator;
import electsim.core.model.Time;
import electsim.core.model.Workload;
import electsim.core.trace.TraceEvent;
import electsim.scenarios.results.Result;
import electsim.scenarios.run.Runner;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a fault implies beyond what is written: when a rate first fires, and who feels it. */
class FaultDefaultsTest {
  private static final String ETCD = "'nodes': 3, 'algorithms': ['etcd'], ";
  private static final String SLOW_DISK =
      ETCD
          + "'duration': '90s', 'trials': 5, 'faults': [{'type': 'slow-disk', 'target': 'leader',"
          + " 'fsync': '5s', 'at': '5s', 'for': '60s'}]";

  @Test
  void hostsThatFailEveryThreeMonthsAreUpForTenMinutes() {
    Draft rate =
        draft(
            ETCD
                + "'duration': '10m', 'trials': 5, 'faults': [{'type': 'crash', 'target': 'each',"
                + " 'every': {'type': 'exponential', 'mean': '2190h'}, 'for': '5m'}]");

    assertThat(run(rate).unavailableMs().max()).isZero();
    assertThat(run(rate.set("faults.0.at=0s")).unavailableMs().min()).isGreaterThan(300_000);
  }

  @Test
  void aPlainPeriodBeginsAtZeroAndOneThatAVariantDrawsDoesNot() {
    List<Case> cases =
        draft(
                ETCD
                    + "'duration': '1s', 'faults': [{'type': 'kill', 'target': 1, 'every': '1h'}],"
                    + " 'variants': {'plain': {},"
                    + " 'drawn': {'faults.0.every': {'type': 'uniform', 'min': '1h', 'max': '2h'}}}")
            .check()
            .cases();

    assertThat(faultsIn(cases.get(0))).extracting(TraceEvent::atNanos).containsExactly(0L);
    assertThat(faultsIn(cases.get(1))).isEmpty();
  }

  @Test
  void eachNodeDrawsItsOwnFailures() {
    Draft each =
        draft(
            ETCD
                + "'duration': '10s', 'faults': [{'type': 'partition', 'groups': ['each'],"
                + " 'at': {'type': 'uniform', 'min': '0s', 'max': '9s'}, 'for': '1ms'}]");
    List<TraceEvent.FaultBegan> began = faultsIn(each.check().cases().get(0));

    assertThat(began)
        .extracting(TraceEvent.FaultBegan::nodes)
        .containsExactlyInAnyOrder(List.of(1), List.of(2), List.of(3));
    assertThat(began).extracting(TraceEvent::atNanos).doesNotHaveDuplicates();
    assertThatThrownBy(() -> each.set("faults.0.groups=[\"each\",\"each\"]").check())
        .hasMessageContaining("faults.0 names \"each\" twice");
  }

  @Test
  void aSlowDiskCostsTheLeaderItsOfficeUnlessTheClusterIsKeptIdle() {
    Result idle = run(draft(SLOW_DISK).set("workload=None"));

    assertThat(run(draft(SLOW_DISK)).leaderChanges().min()).isPositive();
    assertThat(idle.leaderChanges().max()).isZero();
    assertThat(idle.workload()).isNull();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'type': 'slow-disk', 'target': 1                       | true
          'type': 'slow-network', 'target': 1, 'latency': '5ms'  | true
          'type': 'cut', 'from': 1, 'to': 2, 'loss': 0.1         | true
          'type': 'cut', 'from': 1, 'to': 2                      | false
          'type': 'cut', 'from': 1, 'to': 2, 'loss': 0           | false
          'type': 'pause', 'target': 1                           | false
          """)
  void oneVariantThatOnlySlowsGivesAllOfThemClients(String fault, boolean slows) {
    Scenario scenario =
        draft(ETCD + "'variants': {'calm': {}, 'hit': {'faults': [{" + fault + "}]}}").check();
    Workload expected = slows ? Workload.writes(10) : null;

    for (Case each : scenario.cases()) {
      assertThat(each.setup().workload()).isEqualTo(expected);
      assertThat(scenario.only(each).cases().get(0).setup().workload()).isEqualTo(expected);
    }
  }

  @Test
  void aStatedWorkloadIsNeverReplaced() {
    assertThatThrownBy(() -> draft(SLOW_DISK).set("workload.writesPerSecond=0").check())
        .hasMessageContaining("set the workload to \"none\"");
    assertThat(workload(draft(SLOW_DISK).set("workload=none").set("workload.writesPerSecond=3")))
        .isEqualTo(Workload.writes(3));
    assertThatThrownBy(() -> draft(SLOW_DISK).set("workload=idle").check())
        .hasMessageContaining("or \"none\", not \"idle\"");
  }

  @Test
  void anAlgorithmThatServesNoRequestsStaysIdle() {
    String text = "{" + SLOW_DISK.replace("'etcd'", "'mute', 'etcd'").replace('\'', '"') + "}";
    Scenario scenario =
        Draft.parse(text, "mine.json", Catalog.installed().with(new Mute())).check();

    assertThat(scenario.cases())
        .extracting(each -> each.setup().workload())
        .containsExactly(null, Workload.writes(10));
  }

  private static Workload workload(Draft draft) {
    return draft.check().cases().get(0).setup().workload();
  }

  private static Result run(Draft draft) {
    return new Runner(1).run(draft.check()).results().get(0);
  }

  private static List<TraceEvent.FaultBegan> faultsIn(Case subject) {
    List<TraceEvent.FaultBegan> began = new ArrayList<>();
    new Simulator(subject.setup(), subject.protocol())
        .trace(
            1,
            1,
            event -> {
              if (event instanceof TraceEvent.FaultBegan fault) {
                began.add(fault);
              }
            });
    return began;
  }

  private static final class Mute implements Algorithm, Protocol, Node {
    @Override
    public String type() {
      return "mute";
    }

    @Override
    public String summary() {
      return "Does nothing.";
    }

    @Override
    public List<Setting<?>> settings() {
      return List.of();
    }

    @Override
    public Protocol configure(Cluster cluster) {
      return this;
    }

    @Override
    public Quorum quorum() {
      return Quorum.atLeast(1);
    }

    @Override
    public long heartbeatNanos() {
      return Time.SECOND;
    }

    @Override
    public long detectionNanos() {
      return Time.SECOND;
    }

    @Override
    public long settlingNanos() {
      return 0;
    }

    @Override
    public Node boot(Context context) {
      return this;
    }

    @Override
    public Node settled(Context context, StableStart start) {
      return this;
    }

    @Override
    public void onMessage(int from, Message message) {}

    @Override
    public String describe() {
      return type();
    }
  }
}
