package electsim.experiments.reproduce;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.core.result.Outage;
import electsim.experiments.Experiments;
import electsim.reports.html.PlainText;
import electsim.scenarios.Scenario;
import electsim.scenarios.Shipped;
import electsim.scenarios.Verdict;
import electsim.scenarios.format.Expectation;
import electsim.scenarios.run.Runner;
import java.util.List;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The shipped scenarios, as they ship, against the published and the measured figures. */
class ValidationTest {
  private static final Lab LAB = new Lab();

  @ParameterizedTest
  @CsvSource({
    "raft-figure-16, 37",
    "raft-wan, 12",
    "zookeeper, 21",
    "etcd, 6",
    "etcd-operations, 8",
    "consul, 10",
    "kraft, 5",
    "zen, 4",
    "opensearch, 10"
  })
  void everyFigureIsWithinItsTolerance(String name, int figures) {
    assertThat(Experiments.named(name).run(LAB).comparisons())
        .hasSize(figures)
        .allMatch(Comparison::met);
  }

  @Test
  void allTwelveIncidentsShowTheirOutcomeAndCure() {
    Reproduction incidents = new Incidents().run(LAB);

    assertThat(incidents.comparisons()).allMatch(Comparison::met);
    assertThat(incidents.verdict()).startsWith("12 of 12");
    assertThat(new Incidents().scenarios())
        .noneMatch(name -> Shipped.scenario(name).expectations().isEmpty());
  }

  @Test
  void incidentsShowEveryViolationWhetherOrNotItIsExpected() {
    Reproduction incidents = new Incidents().run(LAB);
    String text = PlainText.of(incidents.blocks()).replaceAll("\\s+", " ");

    assertThat(new Incidents().scenarios())
        .flatMap(name -> LAB.run(name).summary().results())
        .filteredOn(result -> result.violations().any())
        .isNotEmpty()
        .allSatisfy(result -> assertThat(text).contains("VIOLATION " + result.title()))
        .allSatisfy(result -> assertThat(incidents.verdict()).contains(result.title()));
  }

  static List<String> withExpectations() {
    return Shipped.scenarios("examples").stream()
        .filter(
            name ->
                !Shipped.scenario(name).expectations().stream()
                    .allMatch(Expectation::isOfTheLongRun))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("withExpectations")
  @Tag("long")
  void aShippedFileMeetsItsOwnExpectations(String name) {
    Run run = LAB.run(name);

    assertThat(run.scenario().verdicts(run.summary()))
        .filteredOn(v -> !v.met())
        .extracting(Verdict::sentence)
        .isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"etcd", "kraft", "zen", "opensearch"})
  void oneSystemsFilesShareOneCalibration(String name) {
    List<? extends JsonNode> files =
        Experiments.named(name).scenarios().stream()
            .map(file -> Shipped.scenario(file).json())
            .toList();
    // Zen's frozen master has one setting of its own, which its verdict discloses.
    for (String key :
        name.equals("zen")
            ? List.of("network", "host")
            : List.of("network", "host", "algorithms")) {
      assertThat(files).extracting(file -> file.get(key)).containsOnly(files.get(0).get(key));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "validation/zookeeper-5n-kill.json",
        "validation/zookeeper-3n-pause.json",
        "validation/zookeeper-3n-kill-3.5.10.json",
        "examples/zookeeper-predictions.json"
      })
  void zooKeepersRestartedJvmsShareOneCalibration(String name) {
    JsonNode file = Shipped.scenario(name).with("algorithms.version", "3.9").json();
    JsonNode calibrated = Shipped.scenario("validation/zookeeper-3n-kill.json").json();

    for (String key : List.of("network", "host", "algorithms")) {
      assertThat(file.get(key)).isNotNull().isEqualTo(calibrated.get(key));
    }
  }

  @Test
  void raftsElectionServesWithin110MillisecondsUnderThatCalibration() {
    Scenario scenario =
        Shipped.scenario("validation/zookeeper-5n-kill.json")
            .with("algorithms.0.type", "zookeeper-optimized")
            .with("trials", 500);

    assertThat(LAB.run(scenario).result().servingMs().p50()).isLessThan(110);
  }

  @Test
  void theMeasurementsRejectAnEtcdWithoutItsVoteLease() {
    Lab lab =
        new Lab(
            new Runner(),
            name ->
                Shipped.scenario(name).with("algorithms.checkQuorum", false).with("trials", 2000));

    assertThat(new EtcdFailovers().run(lab).comparisons())
        .filteredOn(comparison -> !comparison.met())
        .anyMatch(miss -> miss.setUp().startsWith("5") && miss.figure().equals("KS distance"));
  }

  @Test
  void theSampleBehindADistanceIsThatOfTheSummary() {
    Run run = LAB.run("validation/etcd-3n-kill.json");
    Sample sample = run.sample(run.result(), Outage::electedNanos);

    assertThat((long) sample.size()).isEqualTo(run.result().electedMs().count());
    assertThat(sample.mean()).isCloseTo(run.result().electedMs().mean(), within(1e-3));
  }

  @Test
  void theDistanceIsTheWidestGapBetweenTwoCurves() {
    assertThat(
            new Sample(DoubleStream.of(1, 2, 3, 4)).distanceTo(new Sample(DoubleStream.of(3.5, 5))))
        .isEqualTo(0.75);
  }

  @Test
  void anUnknowableFigureIsOutsideAnyTolerance() {
    assertThat(Comparison.within("a", "b", 100, null, 1e9).met()).isFalse();
    assertThat(Comparison.within("a", "b", 100, 94.9, 0.05).met()).isFalse();
    assertThat(Comparison.within("a", "b", 100, 104.9, 0.05).met()).isTrue();
  }
}
