package electsim.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.scenarios.input.Json;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.text.PDFTextStripper;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ExtensionContext.Store;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.print.PageSize;
import org.openqa.selenium.print.PrintOptions;
import org.openqa.selenium.remote.RemoteWebDriver;

/** The machine's own Chromium, headless. Nothing is downloaded. */
final class Browser implements AutoCloseable {
  static final int LAPTOP = 1366;
  static final int PHONE = 390;

  /** Hands all test classes the same browser, which JUnit closes after the last. */
  static final class Shared implements BeforeAllCallback {
    private Browser browser;

    @Override
    public void beforeAll(ExtensionContext context) throws IOException {
      Store store = context.getRoot().getStore(Namespace.GLOBAL);
      if (store.get(Browser.class) == null) {
        store.put(Browser.class, start());
      }
      browser = store.get(Browser.class, Browser.class);
    }

    Browser get() {
      return browser;
    }
  }

  private final ChromeDriverService service;
  private final RemoteWebDriver driver;
  private final Path downloads = Files.createTempDirectory("electsim-downloads");
  private String page = "";

  private Browser(Path chromium, Path chromedriver) throws IOException {
    ChromeOptions options = new ChromeOptions().setBinary(chromium.toFile());
    options.addArguments(
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--disable-dev-shm-usage",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    options.setExperimentalOption(
        "prefs",
        Map.of(
            "download.default_directory",
            downloads.toString(),
            "profile.default_content_setting_values.automatic_downloads",
            1));
    if (System.getProperty("user.name").equals("root")) {
      // Chromium will not start as root with its sandbox.
      options.addArguments("--no-sandbox");
    }
    options.setCapability("goog:loggingPrefs", Map.of("browser", "ALL", "performance", "ALL"));
    service =
        new ChromeDriverService.Builder().usingDriverExecutable(chromedriver.toFile()).build();
    service.start();
    try {
      driver = new RemoteWebDriver(service.getUrl(), options, false);
    } catch (RuntimeException e) {
      service.stop();
      throw e;
    }
    driver.manage().timeouts().implicitlyWait(Duration.ofSeconds(30));
  }

  /** Starts it, or skips the tests on a machine that has none. CI must have one. */
  private static Browser start() throws IOException {
    Optional<Path> chromium = locate("chromium", "chromium-browser", "google-chrome");
    Optional<Path> chromedriver = locate("chromedriver");
    if (chromium.isPresent() && chromedriver.isPresent()) {
      return new Browser(chromium.get(), chromedriver.get());
    }
    String need = "chromium and chromedriver on PATH, or -Dchromium=FILE and -Dchromedriver=FILE";
    assertThat(System.getenv("CI")).as("the browser tests need " + need).isNotEqualTo("true");
    System.err.println("Skipping the browser tests: they need " + need);
    return abort("no browser");
  }

  /** The program that a property of the first name gives, or else the first found on the path. */
  private static Optional<Path> locate(String... names) {
    String setting = System.getProperty(names[0]);
    Stream<Path> candidates =
        setting != null
            ? Stream.of(Path.of(setting))
            : Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .flatMap(folder -> Stream.of(names).map(name -> Path.of(folder, name)));
    return candidates.filter(Files::isExecutable).findFirst();
  }

  RemoteWebDriver driver() {
    return driver;
  }

  /** Opens a page with a replay in a window so wide, and waits until that is drawn. */
  void open(Path file, int width) {
    open(file.toUri().toString(), width);
    awaitReplay();
  }

  void open(String address, int width) {
    driver.manage().window().setSize(new Dimension(width, 900));
    driver.manage().logs().get("performance");
    page = address;
    driver.get(page);
    assertThat(driver.executeScript("return innerWidth")).isEqualTo((long) width);
  }

  void awaitReplay() {
    find(".replay[aria-busy=false]");
  }

  WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  /** A property of each match, in one round trip. */
  List<String> all(String selector, String property) {
    String script =
        "return [...document.querySelectorAll(arguments[0])].map(e => e." + property + ")";
    return ((List<?>) driver.executeScript(script, selector))
        .stream().map(String::valueOf).toList();
  }

  String text(String selector) {
    return find(selector).getText();
  }

  Object run(String script, Object... arguments) {
    return driver.executeScript(script, arguments);
  }

  /** Waits until a condition in JavaScript holds. */
  void await(String condition) {
    driver.executeAsyncScript(
        "const done = arguments[0]; (function poll() { (%s) ? done() : setTimeout(poll, 10); })()"
            .formatted(condition));
  }

  /** Checks the page as it stands against axe-core's rules, WCAG's and its own. */
  void assertAccessible() throws IOException {
    try (InputStream axe = Browser.class.getResourceAsStream("/axe.min.js")) {
      run(new String(axe.readAllBytes(), UTF_8));
    }
    String script =
        """
        return axe.run({ resultTypes: ["violations"] }).then(({ violations }) =>
          violations.map((rule) => `${rule.id}: ${rule.nodes[0].html} ${rule.nodes[0].failureSummary}`))
        """;
    assertThat((List<?>) run(script)).isEmpty();
  }

  /** The text of each page when it is printed on A4. */
  List<String> print() throws IOException {
    PrintOptions options = new PrintOptions();
    options.setPageSize(PageSize.ISO_A4);
    options.setShrinkToFit(false);
    byte[] bytes = Base64.getDecoder().decode(driver.print(options).getContent());
    try (PDDocument pdf = Loader.loadPDF(bytes)) {
      List<String> pages = new ArrayList<>();
      PDFTextStripper stripper = new PDFTextStripper();
      for (int page = 1; page <= pdf.getNumberOfPages(); page++) {
        stripper.setStartPage(page);
        stripper.setEndPage(page);
        pages.add(stripper.getText(pdf).replaceAll("\\s+", " "));
      }
      return pages;
    }
  }

  /** Clicks something that saves a file, and gives that file once it is whole. */
  Path download(String selector, String name) throws InterruptedException {
    find(selector).click();
    Path file = downloads.resolve(name);
    for (int waits = 0; waits < 3000 && !Files.exists(file); waits++) {
      Thread.sleep(10);
    }
    return file;
  }

  /** How far the page can be scrolled sideways. */
  long overflow() {
    String script = "const e = document.documentElement; return e.scrollWidth - e.clientWidth";
    return (Long) driver.executeScript(script);
  }

  /** Checks that since it was opened the page has logged nothing, and asked only for its own. */
  void assertQuiet() throws IOException {
    assertThat(driver.manage().logs().get("browser").getAll()).as("the console").isEmpty();
    List<String> requests = new ArrayList<>();
    for (LogEntry entry : driver.manage().logs().get("performance")) {
      JsonNode message = Json.MAPPER.readTree(entry.getMessage()).get("message");
      if (message.get("method").asText().equals("Network.requestWillBeSent")) {
        requests.add(message.at("/params/request/url").asText());
      }
    }
    assertThat(requests).allMatch(url -> url.startsWith("data:") || url.startsWith(page));
  }

  @Override
  public void close() throws IOException {
    try {
      driver.quit();
    } finally {
      service.stop();
      try (Stream<Path> files = Files.list(downloads)) {
        for (Path file : files.toList()) {
          Files.delete(file);
        }
      }
      Files.delete(downloads);
    }
  }
}
