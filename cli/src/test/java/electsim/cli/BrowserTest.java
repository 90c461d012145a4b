package electsim.cli;

import static electsim.cli.Browser.LAPTOP;
import static electsim.cli.Browser.PHONE;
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
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

/** The replay as a reader meets it, alone and in a report. */
class BrowserTest {
  private static final String EXAMPLE = "examples/leader-crash";
  private static final String CASES = "src/test/replays/";
  private static final String HOSTILE = "</script><b id=x>x";

  @RegisterExtension static final Browser.Shared SHARED = new Browser.Shared();

  private static Browser browser;
  @TempDir Path folder;

  @BeforeAll
  static void start() {
    browser = SHARED.get();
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

  /** Opens a replay whose trace is not needed. */
  private void open(int width, Object... args) {
    Cli cli =
        Cli.run(Stream.concat(Stream.of("trace", "--out", folder), Stream.of(args)).toArray());
    assertThat(cli.status()).as(cli.err()).isZero();
    browser.open(folder.resolve("replay.html"), width);
  }

  private static void type(CharSequence... keys) {
    browser.find(".replay-time").sendKeys(Keys.chord(Keys.CONTROL, "a"), String.join("", keys));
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
    type(typed, Keys.ENTER);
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
    assertThat(browser.all(".replay-lanes [data-role=joining]", "tagName")).isNotEmpty();
    assertThat(browser.all(".replay-states [data-role=candidate]", "textContent"))
        .noneMatch(state -> state.contains("FOLLOWING"));
    browser.assertAccessible();
  }

  @Test
  void aTimeIsTakenAsThePagePrintsItAndTypingIsLeftAlone() {
    open(LAPTOP, EXAMPLE, "--algorithm", "zookeeper", "--set", "nodes=3");

    Map.of("7,521", 7521.0, " 6,521.5 ms", 6521.5, "1.5S", 1500.0, "0.1m", 6000.0, "2,5", 2.5)
        .forEach(
            (typed, ms) -> {
              type(typed, Keys.ENTER);
              assertThat(cursorMs()).as(typed).isEqualTo(ms);
            });
    type("1h", Keys.ENTER);
    assertThat(browser.text(".replay-message")).startsWith("This replay runs only from");
    type("soon", Keys.ENTER);
    assertThat(browser.text(".replay-message")).startsWith("“soon” is not a time");
    type("0", Keys.ENTER);

    zoomTo("All");
    new Actions(browser.driver()).sendKeys(" ").perform();
    assertThat(browser.text(".replay-play")).isEqualTo("Pause");
    type("12");
    Object thumb = browser.run("return document.querySelector('.replay-scrubber').value");
    browser.await("document.querySelector('.replay-scrubber').value > " + thumb);
    browser.find(".replay-time").sendKeys("3", Keys.ENTER);
    assertThat(cursorMs()).isEqualTo(123);
  }

  @Test
  void faultsThatOverlapHaveARowEach() {
    open(LAPTOP, CASES + "overlap.json");

    assertThat(browser.all(".replay-fault-strip text", "textContent"))
        .zipSatisfy(
            List.of("slow-network", "crash 1", "slow-disk"),
            (label, fault) -> assertThat(label).startsWith(fault));
    assertThat(browser.all(".replay-fault-strip rect", "getBoundingClientRect().y"))
        .doesNotHaveDuplicates();
  }

  @Test
  @Tag("long")
  void aWindowHasTheFaultThatItBlamesAndLeadsToTheOtherOutages() throws IOException {
    List<JsonNode> outages = only("outage", replay(LAPTOP, CASES + "flap.json"));
    int longest = 0;
    for (int i = 0; i < outages.size(); i++) {
      double ms = outages.get(i).get("servingMs").asDouble();
      longest = ms > outages.get(longest).get("servingMs").asDouble() ? i : longest;
    }
    String fault = outages.get(longest).get("fault").asText();

    assertThat(browser.text(".replay-summary")).contains("After “" + fault + "”, which began 5.");
    assertThat(browser.all(".replay-fault-strip text", "textContent")).containsExactly(fault);

    int other = longest == 0 ? 1 : longest - 1;
    browser.find(longest == 0 ? ".replay-next-outage" : ".replay-previous-outage").click();
    browser.await(
        "document.querySelector('.replay-summary').textContent.includes('outage "
            + (other + 1)
            + " of')");
    assertThat(cursorMs()).isCloseTo(outages.get(other).get("startMs").asDouble(), within(0.001));
    assertThat(browser.text(".replay-picker :checked")).endsWith("outage " + (other + 1));
  }

  @Test
  @Tag("long")
  void everyOneOfManyOutagesIsShownAndTheListOfEventsGoesOn() {
    open(LAPTOP, CASES + "many.json", "--from", "0s", "--to", "1,200,000 ms");
    String widthOfMarks =
        """
        return d3.sum(document.querySelectorAll(arguments[0] + " rect"), (mark) =>
          getComputedStyle(mark).stroke === "none" ? mark.getBBox().width : 0)
        """;

    for (String strip : List.of(".replay-fault-strip", ".replay-outage-strip")) {
      assertThat(((Number) browser.run(widthOfMarks, strip)).intValue()).isGreaterThan(700);
    }
    assertThat(browser.text(".replay-journal > :last-child")).matches("[\\d,]+ later events.*");
    int listed = browser.all(".replay-journal li", "tagName").size();
    browser.find(".replay-journal > :last-child").click();
    assertThat(browser.all(".replay-journal li", "tagName")).hasSize(listed + 200);

    type("1190s", Keys.ENTER);
    press("n");
    assertThat(browser.text(".replay-summary")).containsPattern("outage 1,19\\d of 1,[12]\\d\\d");
    assertThat(browser.all(".replay-outage-strip text", "textContent"))
        .anyMatch(label -> label.startsWith("detect"));
  }

  @Test
  @Tag("long")
  void membersComeAndGoWithTheStepsOfAProcedure() throws IOException {
    List<JsonNode> changes = only("members", replay(LAPTOP, CASES + "replace.json"));

    assertThat(browser.text(".replay-summary")).startsWith("The procedure took");
    assertThat(browser.all(".replay-step-strip title", "textContent"))
        .map(step -> step.replaceFirst(":.*", ""))
        .containsExactly("wait", "add 4", "start 4", "promote 4", "remove 1", "wait");
    assertThat(browser.all(".replay-seats g", "dataset.role"))
        .containsExactly("outsider", "outsider", "observer");
    assertThat(browser.all(".replay-nodes em", "textContent"))
        .containsExactly("", "", "", "not a member");
    type(changes.get(0).get("atMs").asDouble() + 1 + "", Keys.ENTER);
    assertThat(browser.all(".replay-nodes em", "textContent"))
        .containsExactly("", "", "", "observer");
    press(Keys.END);
    assertThat(browser.all(".replay-nodes em", "textContent"))
        .containsExactly("not a member", "", "", "");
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
  @Tag("long")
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

    browser.find(".replay-timeline").click();
    assertThat(browser.text(".replay-lane span"))
        .startsWith("Node " + browser.text(".replay-nodes .replay-pointed b") + ": ");
    browser.find(".replay-tall").click();
    assertThat(browser.all(".replay-id", "textContent")).hasSize(101);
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
  void aPhoneNamesBothLeadersAndHasTheEventBesideTheButtons() throws IOException {
    open(PHONE, hostileScenario(), "--algorithm", "=1+1");

    assertThat(browser.text(".replay-unsafe-strip text")).contains("2", "3");
    browser.find(".replay-step").click();
    assertThat(browser.text(".replay-current"))
        .contains(browser.all(".replay-now :last-child", "textContent").get(0));
    assertThat(
            browser.find(".replay-current").getRect().y - browser.find(".replay-step").getRect().y)
        .isBetween(0, 150);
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
    browser
        .driver()
        .get(Files.writeString(folder.resolve("elsewhere.html"), "").toUri().toString());
    browser.driver().manage().logs().get("performance");
    browser.driver().navigate().back();
    browser.awaitReplay();
    assertThat(browser.text(".replay-picker :checked")).contains("worst");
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
