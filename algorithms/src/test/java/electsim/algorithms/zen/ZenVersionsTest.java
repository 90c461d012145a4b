package electsim.algorithms.zen;

import static electsim.algorithms.Fixtures.stop;
import static electsim.algorithms.elastic.Clusters.DELAY;
import static electsim.algorithms.elastic.Clusters.ROUND_TRIP;
import static electsim.algorithms.elastic.Clusters.cluster;
import static electsim.algorithms.elastic.Clusters.noted;
import static electsim.algorithms.elastic.Clusters.sent;
import static electsim.algorithms.zen.Zens.ids;
import static electsim.algorithms.zen.Zens.zen;
import static electsim.core.model.Effect.How.CRASH;
import static electsim.core.model.Effect.How.KILL;
import static electsim.core.model.Effect.How.PAUSE;
import static electsim.core.model.Time.millis;
import static electsim.core.model.Time.seconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import electsim.algorithms.Trials;
import electsim.algorithms.zen.Messages.Commit;
import electsim.algorithms.zen.Messages.Join;
import electsim.algorithms.zen.Messages.Ping;
import electsim.core.model.Fault;
import electsim.core.model.InvalidSetting;
import electsim.core.model.Setup;
import electsim.core.model.Target;
import electsim.core.result.Outage;
import electsim.core.trace.TraceEvent;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What changed in 5.x and 6.x. */
class ZenVersionsTest {
  private static Trials six(Setup.Builder setup) {
    return zen(setup).with("version", "6.8");
  }

  @ParameterizedTest
  @CsvSource({
    "2,4500",
    "2.4,4500",
    "2.4.5,4500",
    "2.x,4500",
    "1.4,4500",
    "5,3000",
    "5.6,3000",
    "5.X,3000",
    "6,3000",
    "6.3,3000",
    "v6.8.23,3000"
  })
  void theVersionDecidesWhetherASilentTargetProlongsTheRound(String version, int roundMillis) {
    Outage outage = zen(cluster(3, stop(PAUSE, 1))).with("version", version).outages(1).get(0);

    assertThat(outage.electionNanos()).isEqualTo(millis(roundMillis) + DELAY + ROUND_TRIP);
  }

  @ParameterizedTest
  @CsvSource({"7", "7.17.9", "8.x", "3", "new"})
  void otherVersionsAreRefused(String version) {
    assertThatThrownBy(() -> zen(cluster(3)).with("version", version).protocol())
        .isInstanceOf(InvalidSetting.class)
        .hasMessageContainingAll("a release of 1.x, 2.x, 5.x, 6.x", "use the type elasticsearch");
  }

  @Test
  void wavesGoAtThirds() {
    List<Long> pings = sent(six(cluster(3, stop(KILL, 1))).trace(1), 2, Ping.class);

    assertThat(pings).containsExactly(DELAY, DELAY + seconds(1), DELAY + seconds(2));
  }

  @Test
  void theIdSurvivesARestart() {
    Trials trials = six(cluster(3, stop(CRASH, 2).lasting(seconds(1))).duration(seconds(10)));

    assertThat(ids(trials.trace(1), 2)).hasSize(1);
    assertThat(trials.run().recovered()).isTrue();
  }

  @Test
  void theNewestStateOutranksTheId() {
    // Node 2 misses the removal of node 5.
    Fault cutOff = Fault.isolate(new Target.Id(2)).lasting(millis(100));
    Setup.Builder setup =
        cluster(5, cutOff, stop(KILL, 5), stop(CRASH, 1).startingAt(millis(50)))
            .stopWhenRecovered(true);

    assertThat(six(setup).outages(15)).extracting(Outage::winner).containsOnly(3, 4);
  }

  @Test
  void aSilentOldMasterHoldsUpItsSuccessorsOwnApply() {
    Outage outage = six(cluster(3, stop(CRASH, 1))).outages(1).get(0);

    assertThat(outage.syncNanos()).as("publish, acknowledge, commit").isEqualTo(3 * DELAY);
    assertThat(outage.agreedNanos() - outage.electedNanos()).isEqualTo(seconds(30));
  }

  @Test
  void aKilledOldMasterHoldsUpNothing() {
    assertThat(six(cluster(3, stop(KILL, 1))).outages(5))
        .allMatch(outage -> outage.agreedNanos() < millis(3020));
  }

  @Test
  void aCutOffMasterCommitsNothingAndFallsAtItsNextChange() {
    Fault cutOff = Fault.isolate(new Target.Id(1), new Target.Id(4));
    Setup.Builder setup =
        cluster(3, cutOff, stop(KILL, 4).startingAt(seconds(1))).observers(1).duration(seconds(60));
    List<TraceEvent> trace = six(setup).trace(1);

    assertThat(noted(trace, 1, "could not commit")).containsExactly(seconds(31) + DELAY);
    assertThat(sent(trace, 1, Commit.class)).isEmpty();
    assertThat(noted(zen(setup).trace(1), 1, "has no master"))
        .as("in 2.4")
        .singleElement()
        .matches(at -> at > seconds(90));
  }

  @Test
  void aJoinRefusedAsNotMasterIsRetried() {
    List<Long> joins =
        sent(ZenElectionTest.refusedJoins().with("version", "6").trace(1), 3, Join.class);

    assertThat(joins.get(2) - joins.get(1)).isEqualTo(millis(100) + 2 * ROUND_TRIP);
    assertThat(joins.get(3) - joins.get(2)).isGreaterThan(seconds(3));
  }
}
