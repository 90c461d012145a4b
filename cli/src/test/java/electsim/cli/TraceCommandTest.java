package electsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import electsim.scenarios.Scenario;
import electsim.scenarios.input.Json;
import electsim.scenarios.results.Result;
import electsim.scenarios.results.ResultFolder;
import electsim.scenarios.results.Summary;
import electsim.scenarios.run.Runner;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class TraceCommandTest {
  private static final List<String> OUTAGE_FIGURES =
      List.of(
          "startMs",
          "detectedMs",
          "firstElectedMs",
          "electedMs",
          "servingMs",
          "agreedMs",
          "electionMessages",
          "rounds",
          "winner");

  @TempDir static Path folder;
  private static Path scenario;
  private static Path results;

  @BeforeAll
  static void run() throws IOException {
    scenario =
        Files.writeString(
            folder.resolve("rough.json"),
            """
            { "nodes": 3, "duration": "40s", "trials": 7, "seed": 5,
              "algorithms": ["raft", "raft-optimized", "etcd", "consul", "zookeeper",
                             "zookeeper-optimized", "zen", "bully"],
              "network": { "loss": 0.01 }, "workload": { "writesPerSecond": 2 },
              "faults": [{ "type": "kill", "target": "leader", "at": "1s", "for": "5s" },
                         { "type": "partition", "groups": [["leader"]], "at": "20s", "for": "15s" }],
              "variants": { "killed": {}, "silent": { "faults.0.type": "crash" } },
              "sweep": { "nodes": [3, 5] } }
            """);
    results = folder.resolve("results");
    try (ResultFolder stored = ResultFolder.forRun(results)) {
      new Runner().run(Scenario.load(scenario), stored);
      stored.commit();
    }
  }

  private static Cli trace(Object... flags) {
    return Cli.run(Stream.concat(Stream.of("trace", scenario), Stream.of(flags)).toArray());
  }

  private static List<JsonNode> events(Cli cli, String kind) throws IOException {
    assertThat(cli.status()).as(cli.err()).isZero();
    List<JsonNode> events = new ArrayList<>();
    for (String line : cli.out().lines().toList()) {
      JsonNode event = Json.MAPPER.readTree(line);
      if (event.get("event").asText().equals(kind)) {
        events.add(event);
      }
    }
    return events;
  }

  private static List<Map<String, String>> rows(String file, String prefix) throws IOException {
    List<String> lines = Files.readAllLines(results.resolve(file));
    String[] names = lines.get(0).split(",", -1);
    List<Map<String, String>> rows = new ArrayList<>();
    for (String line : lines.stream().filter(each -> each.startsWith(prefix)).toList()) {
      Map<String, String> row = new HashMap<>();
      String[] cells = line.split(",", -1);
      for (int i = 0; i < names.length; i++) {
        row.put(names[i], cells[i]);
      }
      rows.add(row);
    }
    return rows;
  }

  private static void assertSame(JsonNode traced, Map<String, String> row, List<String> figures) {
    for (String name : figures) {
      Double stored = row.get(name).isEmpty() ? null : Double.valueOf(row.get(name));
      assertThat(traced.get(name).isNull() ? null : traced.get(name).asDouble())
          .as(name)
          .isEqualTo(stored);
    }
  }

  static Stream<String> labels() {
    return Summary.read(results).results().stream().map(Result::label).distinct();
  }

  @ParameterizedTest
  @MethodSource("labels")
  void tracingDoesNotChangeTheTrial(String label) throws IOException {
    Cli cli =
        trace(
            "--algorithm",
            label,
            "--variant",
            "silent",
            "--point",
            "nodes=5",
            "--trial",
            6,
            "--json");
    String prefix = label + "," + label + ",silent,5,6,";
    List<Map<String, String>> stored = rows("outages.csv", prefix);
    List<JsonNode> traced = events(cli, "outage");

    assertThat(traced).isNotEmpty().hasSameSizeAs(stored);
    for (int i = 0; i < stored.size(); i++) {
      assertSame(traced.get(i), stored.get(i), OUTAGE_FIGURES);
    }
    Map<String, String> trial = rows("trials.csv", prefix).get(0);
    assertSame(traced.get(0), trial, OUTAGE_FIGURES);
    assertSame(
        events(cli, "end").get(0),
        trial,
        List.of("simulatedMs", "messages", "leaderChanges", "unavailableMs"));
  }

  @Test
  void wordsChooseTheTrialsThatTheSummaryNames() {
    Summary summary = Summary.read(results);
    Result.NotableTrials etcd = summary.result("etcd").notableTrials();
    Result unsafe = summary.results().stream().filter(r -> r.violations().any()).findFirst().get();

    assertThat(trace("--algorithm", "etcd", "--trial", "median").out())
        .startsWith("etcd (killed, nodes=3): trial " + etcd.median() + ",");
    assertThat(trace("--algorithm", "etcd", "--trial", "Worst").out())
        .startsWith("etcd (killed, nodes=3): trial " + etcd.worst() + ",");
    assertThat(trace("--trial", "violation").out())
        .startsWith(unsafe.title() + ": trial " + unsafe.notableTrials().violation() + ",")
        .contains("UNSAFE", "Violations: ");
  }

  @Test
  void foldingAccountsForEveryMessage() throws IOException {
    Cli folded = trace("--json");
    Cli unfolded = trace("--json", "--heartbeats");
    long heartbeats =
        events(folded, "folded").stream().mapToLong(e -> e.get("heartbeats").asLong()).sum();

    assertThat(heartbeats).isPositive();
    assertThat(events(unfolded, "folded")).isEmpty();
    assertThat(events(unfolded, "sent"))
        .hasSize((int) heartbeats + events(folded, "sent").size())
        .hasSize(events(unfolded, "end").get(0).get("messages").asInt());
  }

  @Test
  void aSpanBeginsWithEveryNodesState() throws IOException {
    Cli span = trace("--json", "--from", "3s", "--to", "4s");

    assertThat(events(span, "state").subList(0, 3))
        .allMatch(state -> state.get("atMs").asDouble() == 3000)
        .extracting(state -> state.get("role").asText())
        .containsExactlyInAnyOrder("leader", "follower", "down");
    assertThat(events(span, "sent"))
        .isNotEmpty()
        .allSatisfy(sent -> assertThat(sent.get("atMs").asDouble()).isBetween(3000.0, 4000.0));
  }

  @Test
  void tracingStopsWhenNobodyReads() {
    int[] attempts = {0};
    Writer closedPipe =
        new Writer() {
          @Override
          public void write(char[] text, int offset, int length) throws IOException {
            attempts[0]++;
            throw new IOException("Broken pipe");
          }

          @Override
          public void flush() {}

          @Override
          public void close() {}
        };
    PrintWriter err = new PrintWriter(new StringWriter());
    String[] args = {"trace", scenario.toString(), "--heartbeats", "--set", "duration=1h"};

    assertThat(Main.execute(closedPipe, err, args)).isZero();
    assertThat(attempts[0]).isBetween(1, 2);
  }

  @Test
  void rolesTellsASplitBrainOnOneScreen() {
    String all = Cli.run("trace", "examples/unsafe-quorum", "--algorithm", "quorum 2").out();
    String roles =
        Cli.run("trace", "examples/unsafe-quorum", "--algorithm", "quorum 2", "--roles").out();

    assertThat(roles)
        .contains("FAULT", "is      candidate", "split brain: leaders", "HEALED", "Violations: ")
        .doesNotContain("sends", "gets", "timer", "heartbeat");
    assertThat(roles.lines()).hasSizeLessThan(50).isSubsetOf(all.lines().toList());
  }

  @Test
  void thePageReplacesItselfButNotSomebodyElsesFile(@TempDir Path out) throws IOException {
    Path theirs = Files.writeString(out.resolve("mine.html"), "mine");

    assertThat(trace("--out", out).out()).contains("Outage from", "replay.html");
    assertThat(trace("--out", out, "--trial", 2).status()).isZero();
    assertThat(out.resolve("replay.html")).content().contains("trial 2, seed 5", "Mike Bostock");
    assertThat(trace("--out", theirs).status()).isEqualTo(Main.BAD_INPUT);
    assertThat(theirs).hasContent("mine");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --trial 0                          | a number from 1
          --trial best                       | median, worst or violation
          --trial 99999999999999999999       | a number from 1
          --algorithm etdc                   | did you mean "etcd"
          --variant kiled                    | did you mean "killed"
          --point node=3                     | did you mean "nodes"
          --point nodes=4                    | the choices are: 3, 5
          --from 5                           | --from
          --from 2s --to 1s                  | before --from
          --algorithm raft --trial violation | none in 28 trials
          """)
  void badInputIsNamed(String flags, String message) {
    Cli cli = trace((Object[]) flags.split(" ", -1));

    assertThat(cli.status()).isEqualTo(Main.BAD_INPUT);
    assertThat(cli.out()).isEmpty();
    assertThat(cli.err()).contains(message);
  }
}
