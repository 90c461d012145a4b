package electsim.cli;

import static electsim.cli.Browser.LAPTOP;
import static electsim.cli.Browser.PHONE;
import static org.assertj.core.api.Assertions.assertThat;

import electsim.core.api.Algorithm;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.PipedReader;
import java.io.PipedWriter;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

/** The workbench, from the command to the files that it hands back. */
class ServeBrowserTest {
  private static final String MARKUP = "<img src=x onerror=alert(1)>";
  private static final String SCENARIO =
      """
      // Mine.
      {
        "name": "%s",
        "nodes": 3,
        "initialLeader": 1,
        "algorithms": [{ "type": "raft", "label": "%<s" }, "ring"],
        "faults": [{ "type": "crash", "target": "leader" }],
        "trials": 20
      }
      """
          .formatted(MARKUP);

  @RegisterExtension static final Browser.Shared SHARED = new Browser.Shared();

  private static final StringWriter ERR = new StringWriter();

  @TempDir static Path folder;
  private static Path plugin;
  private static Thread command;
  private static String address;
  private static Browser browser;

  @BeforeAll
  static void serve() throws Exception {
    browser = SHARED.get();
    plugin = PluginTest.build(Path.of("../examples/ring"), folder, Algorithm.class);
    Path file = Files.writeString(folder.resolve("mine.json"), SCENARIO);
    PipedReader printed = new PipedReader();
    PipedWriter out = new PipedWriter(printed);
    command =
        new Thread(
            () ->
                Main.execute(
                    out,
                    new PrintWriter(ERR),
                    "serve",
                    file.toString(),
                    "--plugin",
                    plugin.toString()));
    command.start();
    address = new BufferedReader(printed).readLine();
  }

  @AfterAll
  static void stop() throws Exception {
    if (command != null) {
      browser.driver().get("about:blank");
      command.interrupt();
      command.join();
      assertThat(ERR.toString()).startsWith("Open that address").hasLineCount(1);
      assertThat(folder.resolve("mine.json")).hasContent(SCENARIO);
    }
  }

  @AfterEach
  void textStayedTextAndNothingWasFetchedFromOutside() throws IOException {
    assertThat(browser.all("img[src=x]", "src")).isEmpty();
    assertThat(browser.overflow()).isZero();
    browser.assertQuiet();
  }

  private static void open(int width) {
    if (browser.driver().getCurrentUrl().equals(address)) {
      browser.run("Storage.prototype.setItem = () => {}; sessionStorage.clear()");
    }
    browser.open(address, width);
    awaitResult("20 trials");
  }

  private static void awaitResult(String words) {
    browser.await(
        "document.querySelector('#compare[aria-busy=false][data-result=full]')?.textContent.includes('%s')"
            .formatted(words));
  }

  private static void awaitText(String words) {
    browser.await("document.getElementById('text').value.includes('%s')".formatted(words));
  }

  private static void awaitHint(String words) {
    browser.await(
        "document.querySelector('#play[aria-busy=false] #hint')?.textContent.includes('%s')"
            .formatted(words));
  }

  private static String text() {
    return browser.find("#text").getDomProperty("value");
  }

  private static void type(String selector, String text) {
    browser.find(selector).sendKeys(Keys.chord(Keys.CONTROL, "a"), text, Keys.ENTER);
  }

  private static String field(String path) {
    return "[id='field-" + path + "']";
  }

  private static void press(CharSequence... keys) {
    new Actions(browser.driver()).sendKeys(keys).perform();
  }

  @Test
  void controlsAndJsonStayInStepAndAPinShowsWhatChanged() throws IOException {
    open(LAPTOP);
    assertThat(browser.text("h1")).isEqualTo(MARKUP);
    assertThat(browser.text(".findings")).startsWith(MARKUP + " is without a leader");
    browser.find("#pin").click();

    browser.find("[data-path='algorithms.1'] summary").click();
    type(field("algorithms.1.timeout"), "900");
    awaitText("900");
    assertThat(browser.text("[data-path='algorithms.1.timeout'] .error"))
        .startsWith("This ")
        .contains("unit");
    assertThat(browser.text("#problem")).startsWith("Line 6: algorithms.1.timeout");
    assertThat(browser.all("#lines .faulty", "textContent"))
        .singleElement()
        .asString()
        .contains("900");

    type(field("algorithms.1.timeout"), "900ms");
    awaitResult("What differs");
    assertThat(text())
        .isEqualTo(SCENARIO.replace("\"ring\"", "{ \"type\": \"ring\", \"timeout\": \"900ms\" }"));
    assertThat(browser.text(".findings")).startsWith("ring");
    assertThat(browser.all(".gallery img", "naturalWidth")).isNotEmpty();
    browser.assertAccessible();

    browser.find("#text").sendKeys(Keys.chord(Keys.CONTROL, Keys.END), Keys.UP, Keys.LEFT, "0");
    awaitResult("200 trials");
    assertThat(browser.find(field("trials")).getDomProperty("value")).isEqualTo("200");

    browser.find("#new-fault option[value=partition]").click();
    browser.find("#add-fault").click();
    type("details[open] " + field("faults.1.groups"), "1, 2 | 3");
    awaitText("[[1, 2], 3]");
    browser.find(field("faults.1.type") + " option[value=pause]").click();
    awaitText("{ \"type\": \"pause\", \"target\": \"leader\" }");
    browser.find("[aria-label='Remove pause']").click();
    browser.await("!document.getElementById('text').value.includes('pause')");

    String before = text();
    browser.driver().navigate().refresh();
    awaitResult("What differs");
    assertThat(text()).isEqualTo(before);
    browser.find("#undo").click();
    awaitText("pause");
  }

  @Test
  void aClickKillsANodeAndTheSavedFilesRepeatIt() throws Exception {
    open(LAPTOP);
    browser.find(".tabs [data-tab=play]").click();
    awaitHint("Click a node");
    browser.find("#second option[value=ring]").click();
    browser.find("#play.paired[aria-busy=false]");
    type(".replay-time", "50");
    browser.find(".replay-ring g:nth-child(2)").click();
    awaitHint("Added “kill 2” at 50.000 ms");
    assertThat(browser.all(".replay-ring g:nth-child(2)", "dataset.role"))
        .containsExactly("down", "down");

    type(".replay-time", "1s");
    browser.find("[name=tool][value=restart]").click();
    browser.find("#node-2").click();
    awaitHint("heal 2");
    browser.find("[name=tool][value=split]").click();
    browser.find("#node-3").click();
    browser.find("#split").click();
    awaitHint("partition 3");
    assertThat(browser.all(".replay:first-child .replay-cuts line", "tagName")).hasSize(2);
    browser.assertAccessible();
    browser.find("#undo").click();
    browser.await("!document.getElementById('players').textContent.includes('partition')");

    browser.driver().navigate().refresh();
    browser.find("#play.paired[aria-busy=false]");
    assertThat(browser.find(".replay-time").getDomProperty("value")).startsWith("1000.00");

    Path saved = browser.download("#save-scenario", "scenario.json");
    assertThat(saved).hasContent(text());
    Cli.run("run", saved, "--plugin", plugin, "--out", folder.resolve("out"));
    String command = "electsim run \\S*scenario.json[^<]*";
    assertThat(Files.readString(browser.download("#save-report", "report.html")))
        .isEqualTo(
            Files.readString(folder.resolve("out/report.html"))
                .replaceAll(command, "electsim run scenario.json"));

    Path page = folder.resolve("replay.html");
    Cli.run("trace", saved, "--plugin", plugin, "--out", page);
    String script =
        """
        const request = { text: document.getElementById("text").value, cases: [0], trial: 1 };
        return fetch("play", { method: "POST", body: JSON.stringify(request) }).then((answer) => answer.json()).then(({ replays }) => replays[0].data)
        """;
    assertThat(Files.readString(page).replace("&#x3D;", "="))
        .contains('"' + (String) browser.run(script) + '"');
  }

  @Test
  @Tag("long")
  void onAPhoneAndByKeyboardAPastedFileBecomesAClusterToCut() throws IOException {
    open(PHONE);
    press(Keys.TAB, Keys.ENTER);
    browser
        .find("#files textarea")
        .sendKeys(
            "tickTime=200\ninitLimit=5\nsyncLimit=2\nserver.1=a:1:2\nserver.2=b:1:2\nserver.3=c:1:2");
    assertThat(browser.overflow()).isZero();
    browser.find("#paste .primary").sendKeys(Keys.ENTER);
    awaitText("zookeeper");

    browser.find(".tabs [data-tab=setup]").sendKeys(Keys.ENTER);
    assertThat(browser.find(field("algorithms.0.tickTime")).getDomProperty("value"))
        .isEqualTo("200");
    assertThat(browser.overflow()).isZero();
    browser.assertAccessible();

    browser.find(".tabs [data-tab=play]").sendKeys(Keys.ENTER);
    awaitHint("Click a node");
    browser.find("[name=tool]:checked").sendKeys(Keys.RIGHT, Keys.RIGHT, Keys.RIGHT, Keys.RIGHT);
    press(Keys.TAB, Keys.SPACE, Keys.TAB, Keys.SPACE);
    awaitHint("cut 1 to 2");
    press(Keys.TAB, Keys.TAB, Keys.ENTER);
    awaitHint("“heal”");
    new Actions(browser.driver()).keyDown(Keys.CONTROL).sendKeys("z").keyUp(Keys.CONTROL).perform();
    browser.await("!document.getElementById('text').value.includes('\"heal\"')");
    assertThat(text()).contains("\"type\": \"cut\"");
  }

  @Test
  void anExampleOpensAndItsAlertLeadsToTheTrial() {
    open(LAPTOP);
    browser.find(".tabs [data-tab=play]").click();
    awaitHint("Click a node");
    browser.find(".tabs [data-tab=compare]").click();
    browser.find("#open").click();
    browser.find("[data-example='examples/unsafe-quorum']").click();
    browser.find("#compare[aria-busy=false] .alerts a").click();

    assertThat(browser.text("#play[aria-busy=false] .replay-summary strong")).startsWith("Unsafe");
    assertThat(browser.all(".replay-views button", "textContent")).contains("Violation");
  }

  @Test
  void badInputStopsTheCommand() {
    for (List<String> words :
        List.of(
            List.of("missing.json", "no such file"), List.of("--port=70000", "--port must be"))) {
      Cli refused = Cli.run("serve", words.get(0));

      assertThat(refused.status()).isEqualTo(Main.BAD_INPUT);
      assertThat(refused.err()).contains(words.get(1));
    }
  }
}
