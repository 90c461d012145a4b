package electsim.algorithms.opensearch;

import static electsim.algorithms.Fixtures.events;
import static electsim.algorithms.Fixtures.mean;
import static electsim.algorithms.Fixtures.stop;
import static electsim.algorithms.Fixtures.targets;
import static electsim.algorithms.elastic.Clusters.DELAY;
import static electsim.algorithms.elastic.Clusters.cluster;
import static electsim.algorithms.elastic.Clusters.sent;
import static electsim.algorithms.opensearch.Products.instant;
import static electsim.algorithms.opensearch.Products.openSearch;
import static electsim.core.model.Distribution.constant;
import static electsim.core.model.Effect.How.CRASH;
import static electsim.core.model.Effect.How.KILL;
import static electsim.core.model.Effect.How.PAUSE;
import static electsim.core.model.Time.millis;
import static electsim.core.model.Time.seconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import electsim.algorithms.Trials;
import electsim.algorithms.opensearch.Messages.PreVote;
import electsim.core.api.Algorithm;
import electsim.core.model.AdminRequest;
import electsim.core.model.Distribution;
import electsim.core.model.Effect;
import electsim.core.model.Fault;
import electsim.core.model.Setup;
import electsim.core.model.Step;
import electsim.core.model.Target;
import electsim.core.model.Workload;
import electsim.core.result.Outage;
import electsim.core.result.Trial;
import electsim.core.trace.TraceEvent;
import electsim.core.trace.TraceEvent.Sent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where OpenSearch, Elasticsearch 7 and Elasticsearch 8 differ. */
class ProductsTest {
  private static final String VOTING_ONLY = "node.voting_only";

  @ParameterizedTest
  @CsvSource({"OPENSEARCH,4", "ELASTICSEARCH_7,6", "ELASTICSEARCH_8,6"})
  void elasticsearchPingsAVoterBeforeCountingItsVote(Product product, int delays) {
    Trials trials = instant(product, cluster(3, stop(KILL, 1)));
    Outage outage = trials.outages(1).get(0);
    long attemptNanos = sent(trials.trace(1), outage.winner(), PreVote.class).get(0);

    assertThat(outage.electedNanos() - attemptNanos).isEqualTo(delays * DELAY);
  }

  /** Each product probes the silent leader again an interval after the last probe gave up. */
  @ParameterizedTest
  @CsvSource({"OPENSEARCH,2", "ELASTICSEARCH_7,31", "ELASTICSEARCH_8,31"})
  void elasticsearchGivesAProbeLonger(Product product, int periodSeconds) {
    List<TraceEvent> trace =
        instant(product, cluster(3, stop(PAUSE, 1), stop(KILL, 3)).duration(seconds(70))).trace(1);
    List<Long> handshakes =
        events(trace, Sent.class).stream()
            .filter(event -> event.from() == 2 && event.to() == 1)
            .filter(event -> event.message().toString().startsWith("Handshake["))
            .map(Sent::atNanos)
            .toList();

    assertThat(handshakes.get(1) - handshakes.get(0)).isEqualTo(seconds(periodSeconds));
  }

  @Test
  void versionEightBacksOffAfterDepositionsAndSoHasFewer() {
    Setup.Builder setup = cluster(7, stop(KILL, 1));
    Distribution slow = constant(millis(60));
    double[] seven =
        instant(Product.ELASTICSEARCH_7, setup).with("firstState", slow).outages(40).stream()
            .mapToDouble(Outage::rounds)
            .toArray();
    double[] eight =
        instant(Product.ELASTICSEARCH_8, setup).with("firstState", slow).outages(40).stream()
            .mapToDouble(Outage::rounds)
            .toArray();

    assertThat(mean(eight)).isLessThan(mean(seven) / 1.5);
  }

  @ParameterizedTest
  @CsvSource({"ELASTICSEARCH_7,false", "ELASTICSEARCH_8,true"})
  void versionEightVotesOnlyOnceItsApplierIsIdle(Product product, boolean waits) {
    // Node 3 is applying the removal of node 4 when the leader dies.
    Setup.Builder setup =
        cluster(3, stop(KILL, 4), stop(KILL, 1).startingAt(millis(100))).observers(1);
    Trials trials = instant(product, setup).with(3, "stateApplication", constant(seconds(5)));

    assertThat(trials.outages(1).get(0).firstElectedNanos() > seconds(4)).isEqualTo(waits);
  }

  @Test
  void onlyOpenSearchGivesUpALeaderWhoseDiskHangs() {
    Fault held = Fault.of(new Effect.SlowDisk(targets(1), null));
    Setup.Builder setup = cluster(3, held).duration(seconds(200));
    double[] detected = openSearch(setup).millis(20, Outage::detectedNanos);

    assertThat(detected[0]).isBetween(60_000.0, 70_000.0);
    assertThat(detected[19]).isBetween(110_000.0, 121_100.0);
    assertThat(instant(Product.ELASTICSEARCH_8, setup).run().leadership().leaderChanges()).isZero();
  }

  @Test
  void aVotingOnlyNodeCountsButNeverWinsAmongEquals() {
    Trials trials =
        instant(Product.ELASTICSEARCH_8, cluster(3, stop(KILL, 1))).with(3, VOTING_ONLY, true);

    assertThat(trials.run(20))
        .allMatch(trial -> trial.leadership().leaderChanges() == 1)
        .allMatch(trial -> trial.outages().get(0).winner() == 2);
  }

  @ParameterizedTest
  @CsvSource({"ELASTICSEARCH_7", "ELASTICSEARCH_8"})
  void aFresherVotingOnlyNodeWinsJustToPassItsStateOn(Product product) {
    Fault behind = stop(KILL, 2).lasting(seconds(2));
    Setup.Builder setup =
        cluster(3, behind, stop(KILL, 1).startingAt(seconds(1)))
            .workload(Workload.writes(10))
            .stopWhenRecovered(true);
    Trial trial = instant(product, setup).with(3, VOTING_ONLY, true).run();
    Outage outage = trial.outages().get(0);

    assertThat(trial.recovered()).isTrue();
    assertThat(trial.violations().any()).isFalse();
    assertThat(outage.winner()).isEqualTo(2);
    assertThat(outage.firstElectedNanos()).isLessThan(outage.electedNanos());
  }

  @Test
  void aVotingOnlyNodeAlsoPassesItsStateToAWipedOne() {
    Step wipe =
        Step.of(new Step.Restart(new Step.Stop(CRASH), millis(300), true), new Target.Id(1));
    Trials trials = instant(Product.ELASTICSEARCH_7, cluster(3).procedure(wipe));

    assertThat(trials.with(3, VOTING_ONLY, true).run(20))
        .anyMatch(trial -> trial.leadership().leaderChanges() > 1)
        .allMatch(Trial::recovered);
  }

  @Test
  void anExcludedLeaderStaysIfOnlyAVotingOnlyNodeIsLeft() {
    Step[] both = {
      Step.asking(AdminRequest.Kind.REMOVE, 2), Step.asking(AdminRequest.Kind.REMOVE, 1)
    };
    Trial trial =
        instant(Product.ELASTICSEARCH_8, cluster(3).procedure(both))
            .with(3, VOTING_ONLY, true)
            .run();

    assertThat(trial.outages()).isEmpty();
    assertThat(trial.recovered()).isTrue();
  }

  @Test
  void someVoterMustBeAbleToLead() {
    Trials all = instant(Product.ELASTICSEARCH_8, cluster(3)).with(VOTING_ONLY, true);

    assertThatThrownBy(all::protocol).hasMessageContaining("none could lead");
  }

  @Property(seed = "1", tries = 90)
  void randomFaultsBreakNothing(@ForAll long seed, @ForAll Product product) {
    Map<String, Object> settings = new HashMap<>();
    settings.put("fault_detection.leader_check.timeout", seconds(1));
    settings.put("fault_detection.follower_check.timeout", seconds(1));
    settings.put("publish.timeout", seconds(3));
    if (product == Product.ELASTICSEARCH_7) {
      settings.put("version", "7");
    }
    Algorithm algorithm = product == Product.OPENSEARCH ? new OpenSearch() : new Elasticsearch();
    Trial trial = Trials.random(algorithm, settings, seed).run();

    assertThat(trial.violations().all()).isEmpty();
    assertThat(trial.recovered()).isTrue();
  }
}
