package electsim.algorithms.raft;

import static electsim.algorithms.raft.Setups.between;
import static org.assertj.core.api.Assertions.assertThat;

import electsim.algorithms.Trials;
import electsim.algorithms.raft.etcd.Etcd;
import electsim.algorithms.raft.hashicorp.Consul;
import electsim.algorithms.raft.optimized.RaftOptimized;
import electsim.algorithms.raft.plain.Raft;
import electsim.core.api.Algorithm;
import electsim.core.model.Fault;
import electsim.core.model.Member;
import electsim.core.model.Network;
import electsim.core.model.Setup;
import electsim.core.model.Target;
import electsim.core.model.Time;
import electsim.core.model.Workload;
import electsim.core.result.Trial;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Under random faults there are never two leaders in a term or serving at once, no acknowledged
 * write is lost, and a fresh write commits once the faults end. Each seed draws its own cluster and
 * transport.
 */
class RaftSafetyTest {
  /** One of the sixteen combinations of the switches. */
  static Map<String, Object> switches(int bits) {
    return Map.of(
        "pruning", Boolean.toString((bits & 1) != 0),
        "batching", (bits & 2) != 0,
        "delayedRetry", (bits & 4) != 0,
        "acceleratedHeartbeat", (bits & 8) != 0);
  }

  private static boolean isSound(Trial trial) {
    return !trial.violations().any() && trial.recovered();
  }

  private static void assertSound(Trials trials) {
    Trial trial = trials.run();
    assertThat(isSound(trial)).as("%s in %s", trial.violations(), trials.setup()).isTrue();
  }

  @Property(seed = "1", tries = 250)
  void raft(
      @ForAll long seed,
      @ForAll boolean preVote,
      @ForAll boolean checkQuorum,
      @ForAll boolean backOff) {
    var settings = Map.of("preVote", preVote, "checkQuorum", checkQuorum, "backOff", backOff);
    assertSound(Trials.random(new Raft(), settings, seed));
  }

  @Property(seed = "1", tries = 120)
  void etcd(@ForAll long seed, @ForAll boolean preVote, @ForAll boolean checkQuorum) {
    assertSound(
        Trials.random(new Etcd(), Map.of("pre-vote", preVote, "checkQuorum", checkQuorum), seed));
  }

  @Property(seed = "1", tries = 120)
  void consul(@ForAll long seed, @ForAll boolean preVote) {
    assertSound(
        Trials.random(new Consul(), Map.of("raft_multiplier", 1, "preVote", preVote), seed));
  }

  @ParameterizedTest
  @EnumSource(Network.Transport.class)
  void allSixteenCombinationsOfSwitches(Network.Transport transport) {
    for (int bits = 0; bits < 16; bits++) {
      Map<String, Object> switches = switches(bits);
      LongStream.iterate(1_000L * bits, seed -> seed + 1)
          .mapToObj(seed -> Trials.random(new RaftOptimized(), switches, seed))
          .filter(trials -> trials.setup().network().transport() == transport)
          .limit(15)
          .forEach(RaftSafetyTest::assertSound);
    }
  }

  @Test
  void anUnsafeQuorumIsReportedAndNeverThrows() {
    List<Trial> trials =
        LongStream.range(0, 120)
            .mapToObj(seed -> Trials.random(new Raft(), Map.of(), seed))
            .filter(random -> random.setup().members().stream().filter(Member::voter).count() > 3)
            .map(random -> random.with("quorum", random.setup().members().size() % 2 + 1).run())
            .toList();
    assertThat(trials)
        .anyMatch(trial -> trial.violations().splitBrain())
        .anyMatch(trial -> trial.violations().twoLeadersInTerm())
        .anyMatch(trial -> trial.violations().lostWrites());
  }

  /** Crashes so brief and frequent, and elections so contested, that restarts fall inside them. */
  private static List<Trial> churn(Algorithm algorithm) {
    Fault blink = Setups.crash(Target.Word.RANDOM).lasting(Time.millis(1));
    Setup.Builder setup =
        Setup.voters(3)
            .network(Network.of(between(1, 30), Network.Transport.DATAGRAM))
            .faults(blink.recurring(Time.millis(15), Time.seconds(2)))
            .workload(Workload.writes(50))
            .stopWhenRecovered(true);
    return Trials.of(algorithm, setup)
        .with("electionTimeout", between(30, 60))
        .with("heartbeat", Time.millis(10))
        .run(60);
  }

  @Test
  void raftSurvivesChurn() {
    assertThat(churn(new Raft())).noneMatch(trial -> trial.violations().any());
  }

  @Test
  void aVoteNotKeptOnDiskGivesTwoLeadersInATerm() {
    assertThat(churn(BrokenRaft.VOTE_NOT_ON_DISK))
        .anyMatch(trial -> trial.violations().twoLeadersInTerm());
  }

  @ParameterizedTest
  @EnumSource(names = {"LAST_ENTRY_NOT_ON_DISK", "LOGS_NOT_COMPARED"})
  void randomFaultsFindLostWrites(BrokenRaft broken) {
    assertThat(
            LongStream.range(0, 1_000)
                .anyMatch(s -> Trials.random(broken, Map.of(), s).run().violations().lostWrites()))
        .isTrue();
  }
}
