package electsim.scenarios.run;

import static electsim.scenarios.Examples.CRASH;
import static electsim.scenarios.Examples.draft;
import static electsim.scenarios.Examples.raftCrash;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import electsim.core.api.Protocol;
import electsim.scenarios.Case;
import electsim.scenarios.Scenario;
import electsim.scenarios.input.Json;
import electsim.scenarios.results.Result;
import electsim.scenarios.results.ResultFolder;
import electsim.scenarios.results.Summary;
import electsim.scenarios.stats.Tally;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunnerTest {
  private static final Scenario MIXED =
      draft(
              """
              'nodes': 5, 'algorithms': ['raft', 'bully'], 'trials': 150, 'deadline': '200ms',
              'variants': {
                'crash': {},
                'split': {'faults.0': {'type': 'partition', 'groups': ['leader'], 'for': '1s'},
                          'duration': '1.5s', 'workload': {'writesPerSecond': 10}, 'trials': 20}},
              'sweep': {'network.loss': [0, 0.05]},
              """
                  + CRASH)
          .check();

  @TempDir Path folder;

  private Summary store(Scenario scenario, int threads, String name) {
    try (ResultFolder out = ResultFolder.forRun(folder.resolve(name))) {
      Summary summary = new Runner(threads).run(scenario, out);
      out.commit();
      return summary;
    }
  }

  private List<Map<String, String>> rows(String file) throws IOException {
    try (MappingIterator<Map<String, String>> rows =
        new CsvMapper()
            .readerForMapOf(String.class)
            .with(CsvSchema.emptySchema().withHeader())
            .readValues(folder.resolve(file).toFile())) {
      return rows.readAll();
    }
  }

  @Test
  void theFilesAreTheSameBytesAtAnyThreadCountAndFromTheStoredScenario() {
    Summary first = store(MIXED, 1, "one");
    store(Scenario.parse(Json.pretty(first.scenario())), 7, "seven");

    for (String file : List.of(Summary.FILE, ResultFolder.TRIALS, ResultFolder.OUTAGES)) {
      assertThat(folder.resolve("seven/" + file))
          .hasSameBinaryContentAs(folder.resolve("one/" + file));
    }
  }

  @Test
  void theSummaryReadsBackAsItWasWritten() {
    Summary written = store(MIXED.with("trials", 20), 2, "out");

    assertThat(Summary.read(folder.resolve("out"))).isEqualTo(written);
  }

  @Test
  void aDamagedSummaryIsBadInput() throws IOException {
    Path file =
        Files.writeString(folder.resolve("a"), "{\"format\":1,\"scenario\":{},\"results\":[{}]}");

    assertThatThrownBy(() -> Summary.read(file)).hasMessageContaining("is not a summary");
  }

  @Test
  void talliesMergeInAnyOrderAfterBeingShipped() {
    Case subject = MIXED.cases().get(2);
    Tally merged = new Tally(subject);
    for (long first : new long[] {101, 1, 51}) {
      merged.merge(SerializationUtils.clone(new Shift(subject).run(first, 50, t -> {}).tally()));
    }

    assertThat(merged.result(subject)).isEqualTo(new Runner(1).run(List.of(subject)).get(0));
  }

  @Test
  void theSummaryAgreesWithTheRows() throws IOException {
    Result result =
        store(raftCrash("'trials': 501, 'deadline': '200ms'").check(), 3, "out").result("raft");
    List<Map<String, String>> trials = rows("out/trials.csv");
    List<Double> times = trials.stream().map(row -> Double.valueOf(row.get("servingMs"))).toList();
    List<Double> sorted = times.stream().sorted().toList();

    assertThat(trials.get(500)).containsEntry("trial", "501").containsEntry("label", "raft");
    assertThat(result.servingMs().p50()).isCloseTo(sorted.get(250), withinPercentage(0.1));
    assertThat(result.servingMs().mean())
        .isCloseTo(times.stream().mapToDouble(t -> t).sum() / 501, withinPercentage(1e-9));
    assertThat(result.deadline().exceeded()).isEqualTo(times.stream().filter(t -> t > 200).count());
    assertThat(times.get((int) result.notableTrials().worst() - 1)).isEqualTo(sorted.get(500));
    assertThat(times.get((int) result.notableTrials().median() - 1))
        .isCloseTo(sorted.get(250), withinPercentage(0.1));
    assertThat(result.winners().values().stream().mapToLong(wins -> wins).sum()).isEqualTo(501);
    assertThat(result.messagesByType().values().stream().mapToDouble(mean -> mean).sum())
        .isCloseTo(result.messages().mean(), withinPercentage(1e-9));
    assertThat(rows("out/outages.csv"))
        .hasSize(501)
        .allMatch(r -> r.get("fault").contains("crash"));
  }

  @Test
  void anOutageThatNeverEndsIsAResult() throws IOException {
    Scenario hopeless = raftCrash("'trials': 3").set("faults.0.target=all").check();
    Result result = store(hopeless, 2, "out").result("raft");

    assertThat(result.unfinished()).isEqualTo(3);
    assertThat(result.servingMs().count()).isEqualTo(3);
    assertThat(result.servingMs().p50()).isNull();
    assertThat(rows("out/outages.csv").get(0))
        .containsEntry("unfinished", "1")
        .containsEntry("servingMs", "");
  }

  @Test
  void theFirstViolatingTrialIsNamed() {
    Result bully = new Runner(2).run(List.of(MIXED.cases().get(5))).get(0);

    assertThat(bully.violations().splitBrain()).isEqualTo(20);
    assertThat(bully.notableTrials().violation()).isEqualTo(1);
  }

  @Test
  void labelsStayTextInASpreadsheet() throws IOException {
    store(raftCrash("'trials': 1").with("algorithms.0.label", "=1+1,\"x\"\n").check(), 1, "out");

    assertThat(rows("out/trials.csv").get(0)).containsEntry("label", "'=1+1,\"x\"\n");
  }

  @Test
  void progressAddsUpToAllTrials() {
    AtomicLong done = new AtomicLong();
    Scenario scenario = raftCrash("'sweep': {'trials': [1, 300]}").check();
    new Runner(4, done::addAndGet).run(scenario);

    assertThat(done).hasValue(301);
  }

  @Test
  void aCrashNamesTheFirstTrialThatMeetsIt() {
    Case sound = raftCrash("'seed': 9").check().cases().get(0);
    Protocol broken =
        (Protocol)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Protocol.class},
                (proxy, method, args) -> {
                  if (method.getName().equals("settled")) {
                    throw new IllegalStateException("planted");
                  }
                  return method.invoke(sound.protocol(), args);
                });
    Case crashing =
        new Case(
            "my own",
            null,
            Map.of(),
            sound.setup(),
            sound.algorithm(),
            sound.cluster(),
            broken,
            99,
            9,
            null,
            List.of());

    assertThatThrownBy(() -> new Runner(4).run(List.of(sound, crashing)))
        .isInstanceOf(TrialCrash.class)
        .hasMessageEndingWith("--algorithm 'my own' --seed 9 --trial 1")
        .hasRootCauseMessage("planted");
  }
}
