package electsim.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.scenarios.input.Json;
import electsim.scenarios.results.Summary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

/** The replay and the report, as a reader meets them. */
class BrowserTest {
  private static final int LAPTOP = 1366;
  private static final int PHONE = 390;
  private static final String EXAMPLE = "examples/leader-crash";
  private static final String HOSTILE = "</script><b id=x>x";

  private static Browser browser;
  @TempDir Path folder;

  @BeforeAll
  static void start() throws IOException {
    browser = Browser.start();
  }

  @AfterAll
  static void stop() {
    if (browser != null) {
      browser.close();
    }
  }

  @AfterEach
  void nothingWasLoggedOrFetched() throws IOException {
    browser.assertQuiet();
  }

  /** Opens a trial's replay, and gives the lines of its trace. */
  private List<JsonNode> replay(int width, Object... args) throws IOException {
    List<JsonNode> trace =
        trace(Stream.concat(Stream.of(args), Stream.of("--out", folder)).toArray());
    browser.open(folder.resolve("replay.html"), width);
    return trace;
  }

  private static List<JsonNode> trace(Object... args) throws IOException {
    Cli cli = Cli.run(Stream.concat(Stream.of("trace", "--json"), Stream.of(args)).toArray());
    assertThat(cli.status()).as(cli.err()).isZero();
    return Json.MAPPER.readerFor(JsonNode.class).<JsonNode>readValues(cli.out()).readAll();
  }

  private static List<JsonNode> only(String kind, List<JsonNode> trace) {
    return trace.stream().filter(line -> line.get("event").asText().equals(kind)).toList();
  }

  private static double cursorMs() {
    return Double.parseDouble(browser.all(".replay-time", "value").get(0));
  }

  /** The scrubber spans what the timeline shows. */
  private static double viewMs() {
    return Double.parseDouble(browser.all(".replay-scrubber", "max - e.min").get(0)) / 1000;
  }

  private static void press(CharSequence keys) {
    browser.find(".replay").sendKeys(keys);
  }

  private static void zoomTo(String view) {
    browser.driver().findElement(By.xpath("//button[.='" + view + "']")).click();
  }

  private static void assertStatesAt(double ms, List<JsonNode> trace) {
    String typed = String.format(Locale.ROOT, "%.3f", ms);
    browser.find(".replay-time").sendKeys(Keys.chord(Keys.CONTROL, "a"), typed, Keys.ENTER);
    Map<Integer, JsonNode> states = new TreeMap<>();
    for (JsonNode state : only("state", trace)) {
      if (state.get("atMs").asDouble() < Double.parseDouble(typed) + 0.0005) {
        states.put(state.get("node").asInt(), state);
      }
    }
    List<JsonNode> expected = new ArrayList<>(states.values());
    List<String> roles = expected.stream().map(state -> state.get("role").asText()).toList();

    assertThat(browser.all(".replay-nodes i", "dataset.role")).as("at " + typed).isEqualTo(roles);
    assertThat(browser.all(".replay-ring g", "dataset.role")).isEqualTo(roles);
    assertThat(browser.all(".replay-nodes span", "textContent"))
        .zipSatisfy(
            expected, (shown, state) -> assertThat(shown).startsWith(state.get("state").asText()));
  }

  @Test
  void theStateAtAnInstantIsThatOfTheTrace() throws IOException {
    List<JsonNode> trace = replay(LAPTOP, EXAMPLE, "--algorithm", "zookeeper", "--set", "nodes=3");
    JsonNode outage = only("outage", trace).get(0);

    for (String figure : List.of("detectedMs", "electedMs", "servingMs")) {
      assertStatesAt(outage.get(figure).asDouble() - 0.002, trace);
      assertThat(browser.find(".replay-status").getText()).isEqualTo("No leader is serving");
      assertStatesAt(outage.get(figure).asDouble() + 0.001, trace);
    }
    assertThat(browser.find(".replay-status").getText())
        .isEqualTo("Node " + outage.get("winner") + " is serving");
  }

  @Test
  void playingSteppingAndScrubbingMoveTheCursor() throws IOException {
    List<JsonNode> trace = replay(LAPTOP, EXAMPLE, "--algorithm", "etcd");
    JsonNode outage = only("outage", trace).get(0);
    double detectedMs = outage.get("detectedMs").asDouble();

    browser.find(".replay-step").click();
    assertThat(cursorMs()).isCloseTo(detectedMs, within(0.001));
    assertThat(browser.all(".replay-now", "textContent"))
        .anyMatch(line -> line.contains("PreVote"));
    press(Keys.ARROW_RIGHT);
    assertThat(cursorMs()).isGreaterThan(detectedMs);
    press(Keys.ARROW_LEFT);
    browser.find(".replay-back").click();
    assertThat(cursorMs()).isZero();

    browser.find(".replay-scrubber").click();
    double middleMs = cursorMs();
    assertThat(middleMs).isBetween(0.4 * detectedMs, 0.6 * detectedMs);
    new Actions(browser.driver())
        .moveToElement(browser.find(".replay-timeline"), -200, 0)
        .click()
        .perform();
    assertThat(cursorMs()).isStrictlyBetween(0.0, middleMs);

    assertStatesAt(outage.get("servingMs").asDouble() - 10, trace);
    browser.find(".replay-play").click();
    browser.driver().findElement(By.xpath("//*[@class='replay-status'][contains(., 'Node')]"));
    assertThat(cursorMs()).isGreaterThanOrEqualTo(outage.get("servingMs").asDouble() - 0.001);
    press(Keys.HOME);
    press(" ");
    assertThat(browser.find(".replay-play").getText()).isEqualTo("Pause");
    press(" ");
    assertThat(browser.find(".replay-play").getText()).isEqualTo("Play");
  }

  @Test
  void zoomGoesFromTheWaitToTheVote() throws IOException {
    List<JsonNode> trace = replay(LAPTOP, EXAMPLE, "--set", "algorithms=[\"consul\"]");
    JsonNode outage = only("outage", trace).get(0);
    double syncMs = outage.get("servingMs").asDouble() - outage.get("electedMs").asDouble();
    double openingMs = viewMs();
    assertThat(openingMs).isGreaterThan(5_000);

    zoomTo("Take office");
    double closeMs = viewMs();
    assertThat(closeMs).isBetween(syncMs, 1.2 * syncMs).isLessThan(10);
    browser.find(".replay-in").click();
    press("+");
    assertThat(viewMs()).isCloseTo(closeMs / 4, within(0.001));
    browser.find(".replay-out").click();
    assertThat(viewMs()).isCloseTo(closeMs / 2, within(0.001));
    press("0");
    assertThat(viewMs()).isCloseTo(openingMs, within(0.001));
    new Actions(browser.driver()).doubleClick(browser.find(".replay-timeline")).perform();
    assertThat(viewMs()).isLessThan(openingMs);
  }

  @Test
  void aHugeTraceOfALargeClusterIsCutSaysSoAndFitsAPhone() throws IOException {
    Object[] args = {EXAMPLE, "--set", "nodes=101", "--set", "faults.0.at=10s"};
    List<JsonNode> trace = replay(PHONE, args);

    assertThat(browser.find(".replay-notice").getText())
        .contains("cut to a window around the outage");
    assertStatesAt(10_000 + only("outage", trace).get(0).get("electedMs").asDouble(), trace);
    assertThat(browser.overflow()).isZero();
    String drawn = browser.all(".replay canvas", "toDataURL()").get(0);
    browser.find(".replay-heartbeats").click();
    assertThat(browser.all(".replay canvas", "toDataURL()").get(0).equals(drawn)).isFalse();
  }

  @Test
  void aPageThatTriesToFetchIsStoppedAndNoticed() throws IOException {
    replay(LAPTOP, EXAMPLE);
    String outcome = "return fetch(location.href).then(() => 'fetched', () => 'stopped')";

    assertThat(browser.driver().executeScript(outcome)).isEqualTo("stopped");
    assertThatThrownBy(browser::assertQuiet).hasMessageContaining("Content Security Policy");
    browser.open(folder.resolve("replay.html"), LAPTOP);
  }

  private Path hostileScenario() throws IOException {
    return Files.writeString(
        folder.resolve("hostile.json"),
        """
        { "name": "%1$s", "duration": "2s", "trials": 10,
          "nodes": [{ "id": 1, "site": "<b id=x>" }, { "id": 2, "site": "<b id=x>" }, { "id": 3, "site": "<b id=x>" }],
          "algorithms": [{ "type": "raft", "label": "%1$s" }, { "type": "bully", "label": "=1+1" }],
          "variants": { "\\"><b id=x>": {} },
          "faults": [{ "type": "partition", "groups": [["leader"]] }] }
        """
            .formatted(HOSTILE));
  }

  @Test
  void labelsStayTextInTheReplay() throws IOException {
    replay(LAPTOP, hostileScenario());

    assertThat(browser.find("h1").getText()).isEqualTo(HOSTILE);
    assertThat(browser.find(".replay-name").getText()).startsWith(HOSTILE);
    assertThat(browser.all(".replay-id", "textContent")).contains("<b id=x> 1");
    assertThat(browser.all("#x", "outerHTML")).isEmpty();
  }

  @Test
  void theReportReplaysTheTrialThatIsPickedAndKeepsLabelsText() throws IOException {
    Path scenario = hostileScenario();
    assertThat(Cli.run("run", scenario, "--out", folder).status()).isZero();
    browser.open(folder.resolve("report.html"), LAPTOP);

    assertThat(browser.find("h1").getText()).isEqualTo(HOSTILE);
    assertThat(browser.all(".replay-picker option", "text"))
        .satisfiesExactly(
            name -> assertThat(name).startsWith("=1+1").contains("first violation"),
            name -> assertThat(name).startsWith(HOSTILE).contains("median"),
            name -> assertThat(name).startsWith(HOSTILE).contains("worst"));
    press(Keys.END);
    assertThat(browser.find(".replay-status").getText()).isEqualTo("Split brain: 2 and 3");

    browser.find(".replay-picker option:last-child").click();
    browser.awaitReplay();
    List<JsonNode> worst = trace(scenario, "--trial", "worst");
    assertStatesAt(only("outage", worst).get(0).get("electedMs").asDouble() + 0.001, worst);
    assertThat(browser.all("#x", "outerHTML")).isEmpty();
  }

  @Test
  void aReportOfStoredResultsIsSmallHasTheirReplaysAndFitsAPhone() throws IOException {
    Path before = folder.resolve("before");
    Path after = folder.resolve("after");
    Cli.run("run", EXAMPLE, "--trials", 20, "--out", before);
    Cli.run("run", EXAMPLE, "--trials", 20, "--set", "algorithms=[\"raft\"]", "--out", after);
    assertThat(Cli.run("report", before, after, "--out", folder).status()).isZero();
    browser.open(folder.resolve("report.html"), PHONE);

    assertThat(Files.size(before.resolve("report.html"))).isLessThan(3_000_000);
    assertThat(browser.all(".replay-picker option", "text"))
        .filteredOn(name -> name.contains("worst"))
        .hasSize(Summary.read(before).results().size() + 1)
        .last()
        .asString()
        .startsWith("after: raft: ");
    assertThat(browser.overflow()).isZero();
  }
}
