package electsim.experiments.tune;

import static electsim.experiments.tune.Tunings.pauses;
import static electsim.experiments.tune.Tunings.scenario;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import electsim.core.model.Time;
import electsim.scenarios.run.Threads;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** When quiet time is skipped, and that it does not change the rate of needless elections. */
class SkippingTest {
  /** A fault that never ends makes the engine skip nothing. */
  @Test
  @Tag("long")
  void skippedAndWholeTrialsCountAlike() {
    String harmless = ", {\"type\": \"slow-network\", \"target\": \"all\", \"latency\": \"1us\"}";
    Observation skipped = observe(pauses("1m", "1.3s"), "", 400);
    Observation whole = observe(pauses("1m", "1.3s") + harmless, "\"workload\": \"none\",", 400);

    assertThat(skipped.exposureNanos()).isEqualTo(whole.simulatedNanos());
    assertThat(skipped.events()).isLessThan(whole.events() / 3);
    assertThat(whole.elections()).isBetween(150L, 350L);
    // Three standard errors of the difference of two such binomial counts.
    assertThat(skipped.elections()).isCloseTo(whole.elections(), within(42L));
  }

  @Test
  void aTrialMeetsOneRareFaultAndItsElection() {
    Observation seen = observe(pauses("6h", "5s"), "", 8);

    assertThat(seen.exposureNanos()).isEqualTo(48.0 * Time.HOUR);
    assertThat(seen.elections()).isEqualTo(8);
    assertThat(seen.simulatedNanos()).isLessThan(Time.HOUR);
  }

  @Test
  void calmThatMightDeposeALeaderIsNotSkipped() {
    String[] troubles = {
      "\"network\": {\"loss\": 0.001},",
      "\"network\": {\"latency\": {\"type\": \"lognormal\", \"median\": \"1ms\", \"p99\": \"30ms\"}},",
      "\"host\": {\"fsync\": {\"type\": \"lognormal\", \"median\": \"1ms\", \"p99\": \"30ms\"}},"
    };
    for (String trouble : troubles) {
      Observation seen = observe(pauses("6h", "5s"), trouble, 1);

      assertThat(seen.exposureNanos()).as(trouble).isEqualTo(seen.simulatedNanos());
    }
  }

  @Test
  void aSpellOfLossIsSimulatedWhole() {
    String spell =
        "{\"type\": \"cut\", \"from\": \"leader\", \"to\": \"followers\", \"loss\": 0.01, \"every\": \"6h\", \"for\": \"5m\"}";
    Observation seen = observe(spell, "", 1);

    assertThat(seen.simulatedNanos()).isBetween(5.0 * Time.MINUTE, 20.0 * Time.MINUTE);
  }

  private static Observation observe(String faults, String rest, int trials) {
    Problem problem = Problem.all(scenario("\"etcd\"", faults, rest)).get(0);
    return new CandidateRunner(
            problem, Budget.parse("1/day"), new Threads(1), new TimeLimit(1, () -> 0))
        .observe(problem.present(), 1, Observation.NONE, seen -> seen.trials() == trials);
  }
}
