package electsim.algorithms.kraft;

import static electsim.algorithms.Fixtures.mean;
import static electsim.algorithms.Fixtures.stop;
import static electsim.algorithms.kraft.Quorums.became;
import static electsim.algorithms.kraft.Quorums.kraft;
import static electsim.algorithms.kraft.Quorums.ledBy1;
import static electsim.algorithms.kraft.Quorums.losingTheLeader;
import static electsim.algorithms.kraft.Quorums.sent;
import static electsim.algorithms.kraft.Quorums.splitShare;
import static electsim.core.model.Distribution.constant;
import static electsim.core.model.Time.millis;
import static electsim.core.model.Time.seconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import electsim.algorithms.Trials;
import electsim.algorithms.kraft.Rpc.VoteResponse;
import electsim.core.model.Distribution;
import electsim.core.model.Effect.How;
import electsim.core.model.Fault;
import electsim.core.model.Target;
import electsim.core.model.Time;
import electsim.core.result.Outage;
import electsim.core.trace.TraceEvent;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What real controllers do, and a model made from the Raft paper would not. */
class KRaftFailoverTest {
  @ParameterizedTest
  @EnumSource(names = {"KILL", "CRASH"})
  void theTimeoutIsNotDrawnAndClosedSocketsDoNotShortenIt(How how) {
    double[] detected = losingTheLeader(3, how).millis(500, Outage::detectedNanos);

    // Two seconds from the last no-op, which was up to 500 ms before the fault.
    assertThat(detected[0]).isBetween(1500.0, 1520.0);
    assertThat(detected[250]).isCloseTo(1757, within(25.0));
    assertThat(detected[499]).isBetween(1995.0, 2025.0);
  }

  @Test
  void noOpsMakeTheFollowersExpireTogether() {
    // Node 2 is restarted at an odd moment. Only a write brings its fetches back in step.
    Fault restart = stop(How.KILL, 2).lasting(millis(1230));
    Fault crash = Fault.stop(How.CRASH, Target.Word.LEADER).startingAt(seconds(5));
    Trials trials = kraft(ledBy1(3).faults(restart, crash));

    assertThat(medianGapMillis(trials)).isBetween(2.0, 5.0);
    assertThat(medianGapMillis(trials.with("metadata.max.idle.interval.ms", 0L))).isGreaterThan(50);
  }

  private static double medianGapMillis(Trials trials) {
    return LongStream.rangeClosed(1, 41)
        .mapToObj(trial -> became(trials.trace(trial), "prospective"))
        .mapToDouble(
            changes -> Time.toMillis((double) Math.abs(firstOf(2, changes) - firstOf(3, changes))))
        .sorted()
        .toArray()[20];
  }

  private static long firstOf(int node, List<TraceEvent.StateChanged> changes) {
    return changes.stream()
        .filter(change -> change.node() == node)
        .findFirst()
        .orElseThrow()
        .atNanos();
  }

  @Test
  void preVoteDoesNotPreventSplitVotesWhichCostTheLesserOfTwoDraws() {
    Trials together = losingTheLeader(3, How.KILL).with("timerJitter", Distribution.zero());
    double[] split =
        together.millis(
            500, outage -> outage.rounds() == 2 ? outage.electionNanos() : Outage.ABSENT);

    assertThat(split[0]).isBetween(1000.0, 1040.0);
    assertThat(mean(split)).isCloseTo(1000 + 1000 / 3.0 + 20, within(30.0));
  }

  @Test
  void ofTwoThatExpireApartTheLaterWins() {
    Trials apart =
        losingTheLeader(3, How.KILL)
            .with(2, "timerJitter", Distribution.zero())
            .with(3, "timerJitter", constant(millis(20)));

    assertThat(apart.outages(50)).allMatch(outage -> outage.winner() == 3 && outage.rounds() == 1);
  }

  @ParameterizedTest
  @EnumSource(names = {"KILL", "CRASH"})
  void byDefaultAsManyVotesSplitAsWereMeasured(How how) {
    assertThat(splitShare(losingTheLeader(3, how))).isBetween(0.27, 0.73);
  }

  @Test
  void millisecondsDecideTheShareOfSplitVotes() {
    Trials trials = losingTheLeader(3, How.KILL);

    assertThat(splitShare(trials.with("timerJitter", Distribution.zero()))).isGreaterThan(0.85);
    assertThat(splitShare(trials.with("timerJitter", new Distribution.Exponential(millis(30)))))
        .isLessThan(0.15);
  }

  @Test
  void aCleanStopOfThreeIsQuickAsTheOldLeaderGrantsThePreVote() {
    Trials trials = losingTheLeader(3, How.SHUTDOWN).with("shutdownStart", Distribution.zero());

    assertThat(trials.outages(50))
        .allMatch(outage -> outage.startNanos() <= millis(200))
        .allMatch(outage -> outage.rounds() == 1 && outage.servingNanos() < millis(40));
    assertThat(sent(trials.trace(1), VoteResponse.class))
        .anyMatch(answer -> answer.from() == 1 && ((VoteResponse) answer.message()).granted());
  }

  @Test
  void aCleanStopIsNoTransferSoOfFiveTheSecondSuccessorWins() {
    Trials trials = losingTheLeader(5, How.SHUTDOWN).with("metadata.max.idle.interval.ms", 0L);

    assertThat(trials.outages(50))
        .allMatch(outage -> outage.winner() == 3 && outage.electedNanos() > millis(125));
  }

  @Test
  void beforePreVotesTheFirstSuccessorWon() {
    Trials trials =
        losingTheLeader(5, How.SHUTDOWN)
            .with("metadata.max.idle.interval.ms", 0L)
            .with("version", "3.9");

    assertThat(trials.outages(50))
        .allMatch(outage -> outage.winner() == 2 && outage.servingNanos() < millis(40));
  }
}
