package electsim.algorithms.kraft;

import static electsim.algorithms.Fixtures.events;
import static electsim.algorithms.Fixtures.stop;
import static electsim.algorithms.Fixtures.targets;
import static electsim.algorithms.kraft.Quorums.became;
import static electsim.algorithms.kraft.Quorums.kraft;
import static electsim.algorithms.kraft.Quorums.ledBy1;
import static electsim.algorithms.kraft.Quorums.losingTheLeader;
import static electsim.algorithms.kraft.Quorums.sent;
import static electsim.core.model.Time.millis;
import static electsim.core.model.Time.seconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import electsim.algorithms.Latencies;
import electsim.algorithms.Trials;
import electsim.algorithms.kraft.Rpc.BeginQuorumEpoch;
import electsim.algorithms.kraft.Rpc.FetchResponse;
import electsim.algorithms.kraft.Rpc.Vote;
import electsim.core.api.Message;
import electsim.core.api.Settings;
import electsim.core.model.Distribution;
import electsim.core.model.Effect;
import electsim.core.model.Effect.How;
import electsim.core.model.Fault;
import electsim.core.model.Network;
import electsim.core.model.Rng;
import electsim.core.model.Setup;
import electsim.core.model.Target;
import electsim.core.model.Workload;
import electsim.core.result.Trial;
import electsim.core.trace.TraceEvent;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules of Kafka's {@code KafkaRaftClient}, and where its releases differ. */
class KRaftRulesTest {
  private static final Target ONE = new Target.Id(1);

  private static final Network FAR =
      Network.of(Distribution.constant(millis(100)), Network.Transport.TCP);

  private static Config config(String version) {
    return Config.of(Settings.defaults(new KRaft()).with(Map.of("version", version)));
  }

  @Test
  void anIsolatedLeaderResignsAfterItsFollowersHaveGivenUp() {
    Trials trials = kraft(ledBy1(3).faults(Fault.isolate(ONE)).duration(seconds(10)));
    List<TraceEvent> trace = trials.trace(1);

    // Half a timeout later, and one no-op more, since a held fetch counts again when it is
    // answered.
    assertThat(
            became(trace, "resigned").get(0).atNanos()
                - became(trace, "prospective").get(0).atNanos())
        .isCloseTo(millis(1500), within(millis(30)));
    assertThat(became(trials.with("version", "3.6").trace(1), "resigned")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"4.0, false", "3.9, true"})
  void aReturningVoterDeposesTheLeaderOnlyWithoutPreVotes(String version, boolean deposes) {
    Fault away = Fault.isolate(new Target.Id(3)).lasting(seconds(10));
    Trials trials = kraft(ledBy1(3).faults(away).duration(seconds(40))).with("version", version);

    assertThat(trials.run(10))
        .allMatch(trial -> trial.recovered() && trial.outages().isEmpty() != deposes);
  }

  @Test
  void aLeaderThatRestartsQuicklyResignsAndSoEndsTheWait() {
    Trials trials =
        kraft(ledBy1(3).faults(stop(How.KILL, 1).lasting(millis(300))).duration(seconds(8)));

    assertThat(became(trials.trace(1), "resigned")).isNotEmpty();
    assertThat(trials.outages(20)).allMatch(outage -> outage.detectedNanos() < millis(320));
  }

  @Test
  void eachSuccessorWaitsTwiceAsLongAsTheLast() {
    List<Integer> successors = List.of(5, 4, 3, 2);

    assertThat(Stream.of(5, 4, 3, 2, 9).map(id -> config("4").successorDelayNanos(successors, id)))
        .containsExactly(0L, millis(125), millis(250), millis(500), millis(1000));
  }

  @Test
  void theBackOffOfVersion3DoublesItsRangeUpToTheCap() {
    Rng random = new Rng(1);
    IntFunction<List<Long>> draws =
        candidacies ->
            Stream.generate(() -> config("3").drawBackoffNanos(candidacies, random) / millis(100))
                .limit(200)
                .distinct()
                .sorted()
                .toList();

    assertThat(draws.apply(1)).containsExactly(0L, 1L);
    assertThat(draws.apply(2)).containsExactly(0L, 1L, 2L, 3L);
    assertThat(draws.apply(5)).endsWith(10L);
  }

  @ParameterizedTest
  @CsvSource({"3.9, false", "4.0, false", "4.1, true"})
  void aCandidateThatAllRefuseSitsOutItsTimerOnlyFrom41(String version, boolean sitsOut) {
    // Two voters that are far apart often stand together, and then refuse each other.
    Trials trials =
        kraft(Setup.voters(2).start(Setup.Start.COLD).network(FAR)).with("version", version);
    boolean backsOff =
        LongStream.rangeClosed(1, 30)
            .anyMatch(trial -> !became(trials.trace(trial), "candidate, backing off").isEmpty());

    assertThat(backsOff).isNotEqualTo(sitsOut);
  }

  @ParameterizedTest
  @CsvSource({"4.0, 1", "4.1, 2"})
  void anIdleFollowerFetchesOncePerNoOpAndFrom41AgainForTheWatermark(String version, int fetches) {
    Trials idle = kraft(ledBy1(3).duration(seconds(20))).with("version", version);

    assertThat((double) idle.run().traffic().sent("Fetch") / (2 * 40))
        .isCloseTo(fetches, within(0.1));
  }

  @Test
  void withoutNoOpsAFetchIsHeldForHalfASecond() {
    Trials idle = kraft(ledBy1(2).duration(seconds(3))).with("metadata.max.idle.interval.ms", 0L);
    List<TraceEvent.Sent> answers = sent(idle.trace(1), FetchResponse.class);

    assertThat(answers.get(2).atNanos() - answers.get(1).atNanos())
        .isBetween(millis(500), millis(503));
  }

  @ParameterizedTest
  @CsvSource({"3.8, 0", "4.1, 20", "4.2, 0"})
  void aLeaderRepeatsItsAnnouncementToVotersThatFetchOnlyFrom39To41(String version, long times) {
    Trials idle = kraft(ledBy1(3).duration(seconds(10))).with("version", version);

    assertThat(idle.run().traffic().sent("BeginQuorumEpoch")).isEqualTo(times);
  }

  @Test
  void aWriteLingers() {
    Trials trials = kraft(ledBy1(3).workload(Workload.writes(5)).duration(seconds(10)));

    assertThat(Latencies.meanMillis(trials.run().requests().writeLatencies()))
        .isBetween(25.0, 30.0);
    assertThat(
            Latencies.meanMillis(
                trials.with("append.linger.ms", 0L).run().requests().writeLatencies()))
        .isLessThan(5);
  }

  @Test
  void aFetchBringsAsManyRecordsAsFit() {
    Trials trials =
        kraft(
                ledBy1(3)
                    .workload(Workload.writes(100).withSize(1000))
                    .faults(stop(How.KILL, 3).lasting(seconds(2)))
                    .duration(seconds(4)))
            .with("fetch.max.bytes", 10_500L);

    assertThat(
            sent(trials.trace(1), FetchResponse.class).stream()
                .mapToLong(sent -> sent.message().sizeBytes())
                .max())
        .hasValue(10_000 + Message.HEADER_BYTES);
  }

  @Test
  void aDeposedLeaderCutsOffWhatItAloneWrote() {
    Trials trials =
        kraft(
            ledBy1(3)
                .workload(Workload.writes(20))
                .faults(Fault.isolate(ONE).lasting(seconds(6)))
                .duration(seconds(20)));

    assertThat(sent(trials.trace(1), FetchResponse.class))
        .filteredOn(sent -> ((FetchResponse) sent.message()).diverging())
        .extracting(TraceEvent.Sent::to)
        .containsExactly(1);
    assertThat(trials.run(10)).allMatch(trial -> trial.recovered() && !trial.violations().any());
  }

  @Test
  void aLeaderWhoseDiskHangsAnswersNoFetchAndIsReplaced() {
    Fault hang = Fault.of(new Effect.SlowDisk(targets(1), null));

    assertThat(kraft(ledBy1(3).faults(hang).duration(seconds(10))).outages(20))
        .hasSize(20)
        .allMatch(outage -> outage.isFinished() && outage.winner() != 1);
  }

  @ParameterizedTest
  @CsvSource({"4, KILL", "4, CRASH", "3.6, KILL", "3.6, CRASH"})
  void brokersNeverStandAndMustAskAroundForTheNewLeader(String version, How how) {
    Trials trials = kraft(ledBy1(3).observers(2).faults(stop(how, 1))).with("version", version);
    List<TraceEvent> trace = trials.trace(1);

    assertThat(sent(trace, Vote.class)).allMatch(vote -> vote.from() <= 3 && vote.to() <= 3);
    assertThat(sent(trace, BeginQuorumEpoch.class)).allMatch(begin -> begin.to() <= 3);
    assertThat(trials.outages(20)).allMatch(outage -> outage.agreedNanos() < seconds(30));
  }

  @Test
  void aRefusedDialIsRepeatedAfterDoublingPauses() {
    List<Long> bars =
        events(losingTheLeader(3, How.KILL).trace(1), TraceEvent.TimerExpired.class).stream()
            .filter(timer -> timer.node() == 2 && timer.name().equals("reconnect back-off"))
            .map(TraceEvent::atNanos)
            .toList();

    // Each follows the retry back-off of 20 ms.
    for (int i = 1; i <= 3; i++) {
      assertThat(bars.get(i) - bars.get(i - 1) - millis(20))
          .isCloseTo(millis(50) << i, withinPercentage(21));
    }
  }

  @Test
  void aSoleVoterElectsItselfAtOnce() {
    assertThat(kraft(Setup.voters(1).start(Setup.Start.COLD)).outages(1).get(0).servingNanos())
        .isLessThan(millis(15));
  }

  @Test
  void aSettingThatAReleaseLacksIsRefused() {
    Trials old = kraft(ledBy1(3)).with("version", "4.1").with("auto.join.enable", true);

    assertThatThrownBy(old::protocol).hasMessageContaining("4.2");
  }

  @Test
  void aTimeoutThatAnIdleFetchOutlastsIsWarnedOf() {
    Trials hasty = kraft(ledBy1(3)).with("fetch.timeout.ms", millis(400));

    assertThat(hasty.protocol().warnings()).singleElement().asString().contains("fetch.timeout.ms");
    assertThat(hasty.with("metadata.max.idle.interval.ms", millis(100)).protocol().warnings())
        .isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"3.6", "3.9", "4.0", "4"})
  void staysSafeAndRecoversUnderRandomFaults(String version) {
    for (long seed = 1; seed <= 60; seed++) {
      Trial trial = Trials.random(new KRaft(), Map.of("version", version), seed).run();

      assertThat(trial.violations().all()).as("seed %s", seed).isEmpty();
      assertThat(trial.recovered()).as("seed %s", seed).isTrue();
    }
  }
}
