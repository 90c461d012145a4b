package electsim.experiments.tune;

import static electsim.experiments.tune.Tunings.CRASH;
import static electsim.experiments.tune.Tunings.pauses;
import static electsim.experiments.tune.Tunings.scenario;
import static electsim.experiments.tune.Tunings.tune;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import electsim.core.engine.Simulator;
import electsim.core.model.Time;
import electsim.core.result.Trial;
import electsim.experiments.tune.Advice.Status;
import electsim.scenarios.Case;
import electsim.scenarios.Scenario;
import electsim.scenarios.input.Json;
import electsim.scenarios.results.Result;
import electsim.scenarios.run.Runner;
import java.util.List;
import org.junit.jupiter.api.Test;

class TunerTest {
  private static final String ETCD = "\"etcd\"";

  @Test
  void rarePausesSetTheTimeoutAndRunAgreesWithTheRecommendation() {
    Advice advice = tune(scenario("\"zookeeper\"", pauses("10m", "12s"), ""), "1/day");

    assertThat(advice.status()).isEqualTo(Status.CONFIRMED);
    assertThat(advice.after().timeoutMs()).isBetween(12_000.0, 20_000.0);
    assertThat(advice.after().needlessElections().simulatedMs()).isGreaterThan(2.99 * 86_400_000);
    assertThat(advice.after().needlessElections().upper()).isLessThanOrEqualTo(1);
    assertThat(advice.notes()).anyMatch(note -> note.contains("silent leader is assumed"));
    assertThat(advice.lines()).contains("minSessionTimeout=4000", "maxSessionTimeout=40000");

    List<Result> rerun =
        new Runner(2).run(Scenario.parse(Json.pretty(advice.scenario()))).results();
    assertThat(rerun.get(0).servingMs().p99() / advice.after().p99Ms()).isBetween(0.97, 1.03);
    assertThat(rerun.get(1).outages()).isGreaterThan(350);
    assertThat(rerun.get(1).needlessElections().max()).isZero();
  }

  @Test
  void unstableSettingsAreLengthenedAlikeOnAnyNumberOfThreads() {
    Scenario scenario = scenario(ETCD, CRASH + "," + pauses("1m", "2s"), "");
    TuneReport report = Tuner.tune(scenario, Tunings.goal("6/hour"), new Runner(1));

    Advice advice = report.results().get(0);
    assertThat(advice.before().needlessElections().lower()).isGreaterThan(6);
    assertThat(advice.status()).isEqualTo(Status.CONFIRMED);
    assertThat(advice.after().timeoutMs()).isBetween(1900.0, 3000.0);
    assertThat(Json.pretty(Tuner.tune(scenario, Tunings.goal("6/hour"), new Runner(5))))
        .isEqualTo(Json.pretty(report));
  }

  @Test
  void cappedTrialsAreRefusedAndNotCountedAsElections() {
    Scenario capped = scenario(ETCD, CRASH + "," + pauses("1m", "2s"), "").with("maxEvents", 10);

    assertThatThrownBy(() -> tune(capped, "1/day")).hasMessageContaining("raise \"maxEvents\"");
  }

  @Test
  void aFaultMustSayHowLongItLasts() {
    Scenario healed = scenario(ETCD, CRASH + ", {\"type\": \"heal\", \"at\": \"5s\"}", "");

    assertThatThrownBy(() -> tune(healed, "1/day")).hasMessageContaining("give a \"for\"");
  }

  @Test
  void aProcedureIsNoPartOfWhatIsTuned() {
    String restarts =
        "\"procedure\": [{\"do\": \"restart\", \"target\": \"all\"}], \"procedureEvery\": \"1m\",";
    Advice advice = tune(scenario(ETCD, CRASH, restarts), "1/day");

    assertThat(advice.before()).isEqualTo(tune(scenario(ETCD, CRASH, ""), "1/day").before());
    assertThat(advice.notes()).anyMatch(note -> note.contains("procedure is left out"));
  }

  @Test
  void aPerfectNetworkGetsNoShorterTimeout() {
    String harmless = "{\"type\": \"slow-network\", \"target\": \"all\", \"latency\": \"1ms\"}";
    for (String faults : List.of(CRASH, CRASH + "," + harmless)) {
      Advice advice = tune(scenario(ETCD, faults, "\"workload\": \"none\","), "1/day");

      assertThat(advice.status()).isEqualTo(Status.NOTHING_TO_TUNE_AGAINST);
      assertThat(advice.change()).isFalse();
      assertThat(advice.lines()).isEmpty();
    }
  }

  @Test
  void aTimeoutUnderTheRoundTripIsRaisedEvenOnAPerfectNetwork() {
    Advice advice =
        tune(scenario(ETCD, CRASH, "\"network\": {\"latency\": \"1100ms\"},"), "1/hour");

    assertThat(advice.before().p99Ms()).isNull();
    assertThat(advice.status()).isEqualTo(Status.CONFIRMED);
    assertThat(advice.after().timeoutMs()).isGreaterThanOrEqualTo(22_000);
  }

  @Test
  void pausesBeyondTheRealSystemsLimitLeaveNoStableSetting() {
    Advice advice = tune(scenario("\"consul\"", pauses("2m", "40s"), ""), "1/hour");

    assertThat(advice.status()).isEqualTo(Status.UNSTABLE);
    assertThat(advice.after().settings().get("raft_multiplier").asInt()).isEqualTo(10);
    assertThat(advice.lines()).isEmpty();
    assertThat(advice.scenario()).isNull();
  }

  @Test
  void variantsOfTheLossShareARecommendationAndAHopelessOneIsLeftOut() {
    String variants =
        """
        "variants": {
          "killed": {"faults.0.type": "kill"},
          "silent": {},
          "two of three": {"faults.0.target": ["leader", "follower"]},
          "longer pauses": {"faults.1.for": "4s"}
        },
        """;
    List<Advice> all =
        Tunings.all(
            scenario("\"zookeeper\"", CRASH + "," + pauses("1m", "2s"), variants), "1/hour");

    assertThat(all)
        .extracting(Advice::title)
        .containsExactly("zookeeper (killed, silent, two of three)", "zookeeper (longer pauses)");
    assertThat(all).allMatch(advice -> advice.status() == Status.CONFIRMED);
    assertThat(all.get(0).leftOut()).containsExactly("two of three");
    assertThat(all.get(0).after().timeoutMs()).isBetween(2000.0, 3500.0);
    assertThat(all.get(1).after().timeoutMs()).isBetween(4000.0, 7000.0);
  }

  @Test
  void settingsStayWhereTheTimeoutMakesNoDifference() {
    String kill = "{\"type\": \"kill\", \"target\": \"leader\"},";
    Advice advice = tune(scenario("\"zen\"", kill + pauses("1m", "2s"), ""), "1/hour");

    assertThat(advice.status()).isEqualTo(Status.CONFIRMED);
    assertThat(advice.change()).isFalse();
  }

  @Test
  void aStallingDiskIsFeltEvenIfTheScenarioHasNoWrites() {
    String stalls =
        "{\"type\": \"slow-disk\", \"target\": \"leader\", \"every\": \"20s\", \"for\": \"3s\"}";
    Advice advice = tune(scenario(ETCD, stalls, ""), "1/minute");

    assertThat(advice.after().timeoutMs()).isGreaterThan(1500);
    assertThat(advice.scenario().at("/workload/writesPerSecond").asInt()).isEqualTo(10);
  }

  @Test
  void withNoTimeNothingIsConfirmed() {
    Goal hasty = new Goal(Budget.parse("1/year"), 1);
    Scenario scenario = scenario(ETCD, pauses("1m", "10ms"), "");

    Advice advice = Tuner.tune(scenario, hasty, new Runner(1)).results().get(0);

    assertThat(advice.status()).isEqualTo(Status.UNCONFIRMED);
    assertThat(advice.work().timeLimitHit()).isTrue();
    assertThat(advice.outcome().needlessElections().upper()).isGreaterThan(1);
  }

  @Test
  void anElectionCountsThoughItsOutageOutlastsTheTrial() {
    String late =
        "{\"type\": \"pause\", \"target\": \"leader\", \"at\": \"9.9s\", \"for\": \"5s\"}";
    Case subject = scenario(ETCD, late, "\"duration\": \"10s\",").cases().get(0);
    Background background = new Background(subject.setup());

    Trial trial = new Simulator(background.quiet(Time.SECOND), subject.protocol()).run(1, 1);

    assertThat(trial.leadership().needlessElections()).isZero();
    assertThat(background.needlessElections(trial)).isOne();
  }
}
