package electsim.workbench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.scenarios.Catalog;
import electsim.scenarios.Shipped;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.input.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The server, over a socket of this machine. */
@Timeout(120)
class WorkbenchTest {
  private static final String KILL =
      "'nodes': 3, 'algorithms': ['raft'], 'faults': [{'type': 'kill', 'target': 'leader'}]";

  /** Its one trial would take many minutes. */
  private static final String ENDLESS =
      "{'nodes': 9, 'algorithms': ['raft'], 'duration': '300d', 'maxEvents': 10000000000, 'trials': 1}";

  private static final List<Throwable> FAULTS = new CopyOnWriteArrayList<>();
  private static Workbench workbench;

  private static Workbench start(int port, Duration timeLimit) {
    Path first = Shipped.path("examples/leader-crash.json");
    return Workbench.start(
        new Workbench.Options(first, Catalog.installed(), port, 2, timeLimit, FAULTS::add));
  }

  @BeforeAll
  static void start() {
    workbench = start(0, Workbench.TIME_LIMIT);
  }

  @AfterAll
  static void stop() {
    workbench.close();
    assertThat(FAULTS).isEmpty();
  }

  /** A request in HTTP/1.0, whose answer is not cut into chunks. */
  private static final class Call implements AutoCloseable {
    final Socket socket;
    final BufferedReader reader;
    final int status;

    Call(URI server, String head, String body) throws IOException {
      socket = new Socket(server.getHost(), server.getPort());
      String length = "\r\nContent-Length: " + body.getBytes(UTF_8).length;
      socket.getOutputStream().write((head + length + "\r\n\r\n" + body).getBytes(UTF_8));
      reader = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
      status = Integer.parseInt(reader.readLine().split(" ", -1)[1]);
      assertThat(reader.lines().takeWhile(line -> !line.isEmpty()).toList())
          .anyMatch(header -> header.contains("default-src 'none'"));
    }

    static Call post(Workbench to, String operation, Map<String, ?> request) throws IOException {
      URI uri = to.address();
      String head =
          "POST " + uri.getPath() + operation + " HTTP/1.0\r\nHost: " + uri.getAuthority();
      return new Call(uri, head, Json.tree(request).toString());
    }

    List<JsonNode> answers() throws IOException {
      List<JsonNode> answers = new ArrayList<>();
      for (String line : reader.lines().filter(line -> !line.isEmpty()).toList()) {
        answers.add(Json.MAPPER.readTree(line));
      }
      return answers;
    }

    @Override
    public void close() throws IOException {
      socket.close();
    }
  }

  private static String json(String text) {
    return text.replace('\'', '"');
  }

  private static JsonNode ask(String operation, Map<String, ?> request) throws IOException {
    try (Call call = Call.post(workbench, operation, request)) {
      List<JsonNode> answers = call.answers();
      return answers.get(answers.size() - 1);
    }
  }

  private static JsonNode problem(String text) throws IOException {
    return ask("edit", Map.of("text", json(text))).path("problem");
  }

  private static void awaitSimulating(boolean wanted) throws InterruptedException {
    while (wanted
        != Thread.getAllStackTraces().values().stream()
            .flatMap(Arrays::stream)
            .anyMatch(frame -> frame.getClassName().endsWith(".Simulator"))) {
      Thread.sleep(10);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          GET ROOT              | 127.0.0.1:PORT     |                             | 200
          GET ROOTmain.js       | localhost:PORT     | http://localhost:PORT       | 200
          POST ROOTopen         | 127.0.0.1:PORT     | http://127.0.0.1:PORT       | 200
          GET /                 | 127.0.0.1:PORT     |                             | 403
          POST /0123/open       | 127.0.0.1:PORT     |                             | 403
          GET ROOT              | other.example:PORT |                             | 403
          GET ROOT              | 127.0.0.1          |                             | 403
          POST ROOTopen         | 127.0.0.1:PORT     | http://other.example        | 403
          POST ROOTopen         | 127.0.0.1:PORT     | null                        | 403
          GET ROOTopen          | 127.0.0.1:PORT     |                             | 405
          GET ROOTindex.mustache| 127.0.0.1:PORT     |                             | 404
          GET ROOT../pom.xml    | 127.0.0.1:PORT     |                             | 404
          """)
  void onlyItsOwnPageGetsIn(String line, String host, String origin, int status)
      throws IOException {
    URI uri = workbench.address();
    String head =
        line + " HTTP/1.0\r\nHost: " + host + (origin == null ? "" : "\r\nOrigin: " + origin);

    try (Call call =
        new Call(
            uri, head.replace("ROOT", uri.getPath()).replace("PORT", "" + uri.getPort()), "{}")) {
      assertThat(call.status).isEqualTo(status);
    }
  }

  @Test
  void eachServerHasATokenOfItsOwnAndATakenPortIsBadInput() {
    try (Workbench other = start(0, Workbench.TIME_LIMIT)) {
      assertThat(other.address().toString()).matches("http://127\\.0\\.0\\.1:\\d+/[0-9a-f]{32}/");
      assertThat(other.address().getPath()).isNotEqualTo(workbench.address().getPath());
      assertThatThrownBy(() -> start(other.address().getPort(), Workbench.TIME_LIMIT))
          .isInstanceOf(BadInput.class)
          .hasMessageStartingWith("cannot listen on port");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "'network': {'rtt': FILE}",
        "'variants': {'a': {'network.rtt': FILE}}",
        "'sweep': {'network': [{'rtt': FILE}]}"
      })
  void aScenarioCannotNameAFile(String keys, @TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("rtt.csv"), "from,to,rtt\neast,west,70\n");
    String text =
        json("{" + KILL + ", " + keys + "}").replace("FILE", Json.tree(file.toString()).toString());

    for (String operation : List.of("edit", "compare", "report", "play")) {
      assertThat(ask(operation, Map.of("text", text)).findValue("message").asText())
          .contains("names a file, and none is read here");
    }
  }

  @Test
  void aPastedConfigurationFindsItsIncludeOnlyAmongThePastedFiles(@TempDir Path folder)
      throws IOException {
    String servers =
        "server.1=alpha:2888:3888\nserver.2=beta:2888:3888\nserver.3=gamma:2888:3888\n";
    Path include = Files.writeString(folder.resolve("zoo.cfg.dynamic"), servers);
    Map<String, String> main =
        Map.of(
            "name",
            folder.resolve("zoo.cfg").toString(),
            "text",
            "tickTime=500\ninitLimit=5\nsyncLimit=2\ndynamicConfigFile=" + include);

    JsonNode alone = ask("import", Map.of("files", List.of(main)));
    JsonNode both =
        ask(
            "import",
            Map.of("files", List.of(main, Map.of("name", "zoo.cfg.dynamic", "text", servers))));

    assertThat(alone.toString()).contains("failure").doesNotContain("gamma");
    assertThat(both.path("text").asText()).contains("gamma", "\"tickTime\": 500");
    assertThat(
            ask("example", Map.of("name", folder.resolve("x").toString()))
                .at("/failure/message")
                .asText())
        .startsWith("no shipped scenario");
  }

  @Test
  void aProblemNamesItsLineAndItsKey() throws IOException {
    JsonNode problem = problem("{" + KILL + ",\n'network': {\n'loss': 5}}");

    assertThat(problem.path("line").asInt()).isEqualTo(3);
    assertThat(problem.path("path").asText()).isEqualTo("network.loss");
    assertThat(problem.path("message").asText()).startsWith("network.loss must be");
  }

  @Test
  void tooMuchIsRefusedWithItsLimit() throws IOException {
    assertThat(problem("{" + KILL + ", 'trials': 100000001}").toString())
        .contains("limit is 100,000,000");
    assertThat(problem("{" + KILL.replace("3", "1001") + "}").toString()).contains("1,001 nodes");
    String eight = "[1, 2, 3, 4, 5, 6, 7, 8]";
    assertThat(
            problem(
                    "{%s, 'sweep': {'seed': %s, 'nodes': %<s, 'trials': %<s}}"
                        .formatted(KILL, eight))
                .toString())
        .contains("512 cases");
    try (Call call =
        Call.post(workbench, "edit", Map.of("text", " ".repeat(Limits.REQUEST_BYTES)))) {
      assertThat(call.status).isEqualTo(413);
      assertThat(call.reader.readLine()).contains("limit of 2 MB");
    }
  }

  @Test
  void aLongRunShowsRoughResultsAndProgressFirst() throws IOException {
    try (Call call =
        Call.post(
            workbench, "compare", Map.of("text", json("{" + KILL + ", 'trials': 20000000}")))) {
      List<String> lines = new ArrayList<>();
      while (lines.stream().noneMatch(line -> line.contains("percent"))
          || lines.stream().noneMatch(line -> line.contains("html"))) {
        lines.add(call.reader.readLine());
      }

      assertThat(lines)
          .filteredOn(line -> line.contains("html"))
          .allMatch(
              line -> line.contains("\"rough\":true") && line.contains("is without a leader"));
    }
  }

  @Test
  void aNewerRequestStopsTheOlderInTheMiddleOfATrial() throws Exception {
    try (Call older = Call.post(workbench, "compare", Map.of("text", json(ENDLESS), "lane", "a"))) {
      awaitSimulating(true);
      ask("edit", Map.of("text", "{}", "lane", "a"));

      assertThat(older.answers()).isEmpty();
      awaitSimulating(false);
    }
  }

  @Test
  void workStopsWhenItsReaderLeaves() throws Exception {
    try (Call call =
        Call.post(
            workbench, "play", Map.of("text", json(ENDLESS), "cases", List.of(0), "trial", 1))) {
      assertThat(call.status).isEqualTo(200);
      awaitSimulating(true);
    }
    awaitSimulating(false);
  }

  @Test
  void workStopsAtTheTimeLimit() throws Exception {
    try (Workbench hasty = start(0, Duration.ofMillis(100));
        Call call = Call.post(hasty, "compare", Map.of("text", json(ENDLESS)))) {
      assertThat(call.answers().toString()).contains("stopped at the workbench's limit of 100ms");
      awaitSimulating(false);
    }
  }

  @Test
  void oneJobTooManyIsRefused() throws Exception {
    List<Call> calls = new ArrayList<>();
    try (Workbench own = start(0, Workbench.TIME_LIMIT)) {
      for (int lane = 0; lane <= Limits.JOBS; lane++) {
        calls.add(Call.post(own, "compare", Map.of("text", json(ENDLESS), "lane", lane)));
      }
      assertThat(calls).extracting(call -> call.status).containsOnlyOnce(503).endsWith(503);
    } finally {
      for (Call call : calls) {
        call.close();
      }
    }
    awaitSimulating(false);
  }
}
