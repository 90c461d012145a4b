package electsim.experiments.availability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import electsim.core.model.Time;
import electsim.scenarios.Scenario;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.input.Json;
import electsim.scenarios.results.LongRun;
import electsim.scenarios.results.LongRun.Figure;
import electsim.scenarios.results.Statistic;
import electsim.scenarios.run.Runner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.distribution.BinomialDistribution;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class AvailabilityTest {
  private static final double YEAR_MS = 365 * 24 * 3_600_000.0;
  private static final double HOUR_MS = 3_600_000;
  private static final Aim AIM = new Aim(99.99, Time.HOUR);

  /** Few events a second, and quick to settle. */
  private static final String RAFT =
      "'algorithms': [{'type': 'raft', 'heartbeat': '1s', 'electionTimeout':"
          + " {'type': 'uniform', 'min': '3s', 'max': '6s'}}]";

  private static String rate(String type, String target, String mean, String length) {
    return "{'type': '%s', 'target': '%s', 'every': {'type': 'exponential', 'mean': '%s'}, 'for': %s}"
        .formatted(type, target, mean, length.startsWith("{") ? length : "'" + length + "'");
  }

  private static Scenario scenario(int nodes, String faults, String more) {
    String text = "{'nodes': %d, %s, 'faults': [%s]%s}".formatted(nodes, RAFT, faults, more);
    return Scenario.parse(text.replace('\'', '"'));
  }

  private static LongRun estimate(Scenario scenario) {
    return Availability.estimate(scenario, AIM, new Runner()).results().get(0);
  }

  /** The share of time in which most nodes are down, if each is for a share of it. */
  private static double majorityDown(int nodes, double load) {
    return 1
        - new BinomialDistribution(null, nodes, 1 - Math.exp(-load))
            .cumulativeProbability(nodes / 2);
  }

  private static double failoverMs(int nodes) {
    Scenario crash = scenario(nodes, "{'type': 'crash', 'target': 'leader'}", ", 'trials': 4000");
    return new Runner().run(crash).results().get(0).servingMs().mean();
  }

  private static boolean holds(Figure figure, double truth) {
    return figure.low() <= truth && truth <= figure.high();
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 5})
  void agreesWithTheBinomialFormPlusFailovers(int nodes) {
    LongRun result = estimate(scenario(nodes, rate("crash", "each", "90d", "4h"), ""));

    double failovers = 365.0 / 90;
    double quorumMs = majorityDown(nodes, 4.0 / (90 * 24)) * YEAR_MS;
    double downMs = quorumMs + failovers * failoverMs(nodes);
    assertThat(result.work().precise()).isTrue();
    assertThat(result.downtimeMsPerYear().mean()).isCloseTo(downMs, withinPercentage(7));
    assertThat(result.availability().mean())
        .isEqualTo(1 - result.downtimeMsPerYear().mean() / YEAR_MS);
    assertThat(result.causes().lostQuorum().downtimeMsPerYear().mean())
        .isCloseTo(quorumMs, withinPercentage(7));
    assertThat(result.causes().needlessElections().share()).isNull();
    assertThat(result.causes().needlessElections().downtimeMsPerYear().high()).isPositive();

    // A year misses if a majority's four hours overlap by more than the 52.6 minutes allowed.
    int most = nodes / 2 + 1;
    double overlaps = quorumMs / (4 * HOUR_MS / most);
    double misses = overlaps * Math.pow(1 - 1e-4 * YEAR_MS / (4 * HOUR_MS), most - 1);
    assertThat(holds(result.objective().missChance(), 1 - Math.exp(-misses))).isTrue();
  }

  @Test
  @Tag("long")
  void itsIntervalsCover() {
    String repair = "{'type': 'exponential', 'mean': '24h'}";
    Scenario scenario = scenario(3, rate("crash", "each", "3y", repair), "");
    double truthMs = majorityDown(3, 1.0 / (3 * 365)) * YEAR_MS + failoverMs(3) / 3;

    long covered =
        IntStream.rangeClosed(1, 20)
            .filter(
                seed -> holds(estimate(scenario.with("seed", seed)).downtimeMsPerYear(), truthMs))
            .count();

    assertThat(covered).isGreaterThanOrEqualTo(17); // 95% of 20, less three standard errors.
  }

  static Stream<Arguments> frequent() {
    String restarts =
        ", 'procedure': [{'do': 'restart', 'target': 'all', 'down': '1m', 'then': '30s'}],"
            + " 'procedureEvery': '20m'";
    String lossy = ", 'network': {'loss': 0.4, 'transport': 'datagram'}";
    String pauses = rate("pause", "leader", "2m", "5s");
    return Stream.of(
        Arguments.of(scenario(3, rate("crash", "each", "1h", "2m") + ", " + pauses, ""), 12),
        Arguments.of(scenario(3, rate("kill", "each", "40m", "2m"), restarts), 48),
        Arguments.of(scenario(3, rate("crash", "each", "1d", "1m"), lossy), 4));
  }

  @ParameterizedTest
  @MethodSource("frequent")
  void agreesWithAWholeRun(Scenario scenario, int trials) {
    Scenario whole = scenario.with("duration", "6h").with("trials", trials);
    Statistic unavailable = new Runner().run(whole).results().get(0).unavailableMs();

    Figure down = estimate(scenario).downtimeMsPerYear();

    // The gap is within the two intervals, which together are under a quarter of the figure.
    double wholeMs = unavailable.mean() * 4 * 365;
    double slackMs =
        (unavailable.mean() - unavailable.ci95().mean().low()) * 4 * 365 + down.mean() - down.low();
    assertThat(Math.abs(down.mean() - wholeMs)).isLessThan(slackMs);
    assertThat(slackMs).isLessThan(wholeMs / 4);
  }

  @Test
  void withAWorkloadDowntimeIsWhatClientsSee() {
    // Their one server is down for 1% of the time, and the cluster hardly ever.
    String crashes = "{'type': 'crash', 'target': 1, 'every': '100h', 'for': '1h'}";
    String workload = ", 'workload': {'writesPerSecond': 0.2, 'servers': [1]}";
    String etcd = "[{'type': 'etcd', 'heartbeat-interval': 1000, 'election-timeout': 5000}]";
    Scenario scenario =
        Scenario.parse(
            "{'nodes': 3, 'algorithms': %s, 'faults': [%s]%s}"
                .formatted(etcd, crashes, workload)
                .replace('\'', '"'));

    LongRun result = estimate(scenario);

    assertThat(result.seenByClients()).isTrue();
    assertThat(result.downtimeMsPerYear().mean()).isCloseTo(YEAR_MS / 100, withinPercentage(6));
  }

  @Test
  void aHostThatFailsOftenSeldomLeads() {
    String flaky = rate("crash", "ID", "1d", "1m").replace("'ID'", "1");
    LongRun result = estimate(scenario(3, flaky + ", " + rate("crash", "leader", "4d", "1m"), ""));

    // The leader's own 91 crashes, and node 1's in the ninth of the time for which it leads.
    assertThat(result.outagesPerYear().mean()).isCloseTo(91.25 + 365 / 11.0, withinPercentage(12));
  }

  @Test
  void theThreadsChangeNothing() {
    Scenario scenario = scenario(3, rate("crash", "each", "30d", "4h"), "");

    assertThat(Json.pretty(Availability.estimate(scenario, AIM, new Runner(1))))
        .isEqualTo(Json.pretty(Availability.estimate(scenario, AIM, new Runner(3))));
  }

  @Test
  void outOfTimeItStillBoundsWhatItHasNotTried() {
    Scenario scenario = scenario(3, rate("crash", "each", "90d", "4h"), "");

    LongRun result =
        Availability.estimate(scenario, new Aim(99.99, 1), new Runner()).results().get(0);

    assertThat(result.work().precise()).isFalse();
    assertThat(holds(result.downtimeMsPerYear(), majorityDown(3, 4.0 / (90 * 24)) * YEAR_MS))
        .isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          "" | "" | needs failure rates
          {'type': 'crash', 'target': 1} | "" | happens only once
          {'type': 'crash', 'target': 1, 'every': '1d'} | "" | never ends
          {'type': 'crash', 'target': 1, 'every': '1d', 'for': '1h', 'until': '9d'} | "" | until
          {'type': 'crash', 'target': 'each', 'every': '1d', 'for': '1h'} | "" | keep in step
          {'type': 'pause', 'target': 1, 'every': '1ms', 'for': '1h'} | "" | thousands overlap
          "" | , 'procedure': [{'do': 'restart', 'target': 1}] | procedureEvery
          "" | , 'procedure': [{'do': 'stop', 'target': 'all'}], 'procedureEvery': '1d' | stuck at step 1
          """)
  void aScenarioWithNoLongRunIsRefused(String faults, String more, String words) {
    assertThatThrownBy(() -> estimate(scenario(3, faults, more)))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(words);
  }
}
