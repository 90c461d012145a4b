package electsim.reports.summary;

import static electsim.reports.summary.Runs.CRASH;
import static electsim.reports.summary.Runs.report;
import static electsim.reports.summary.Runs.run;
import static electsim.reports.summary.Runs.words;
import static org.assertj.core.api.Assertions.assertThat;

import electsim.reports.html.Block;
import electsim.reports.html.Block.Alerts;
import electsim.reports.html.Block.Figure;
import electsim.reports.html.Report;
import electsim.reports.table.Format;
import electsim.reports.table.Terminal;
import electsim.scenarios.results.Result;
import electsim.scenarios.results.Summary;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RunReportTest {
  @Test
  void opensWithTheAnswerInWords() {
    Summary summary =
        run(CRASH + "'algorithms': ['etcd', 'raft'], 'trials': 200, 'deadline': '500ms'");
    Result etcd = summary.result("etcd");

    assertThat(words(report(summary)))
        .startsWith(
            "- etcd is without a leader for a median of %s, and %s at p99; "
                .formatted(
                    Format.duration(etcd.servingMs().p50()),
                    Format.duration(etcd.servingMs().p99())))
        .containsPattern("9\\d% of the time is detection. It misses the 500 ms deadline in 100%")
        .containsPattern("shortest with raft; the next, with etcd, is [67]\\.\\d+ times as long")
        .doesNotContain("too few");
  }

  @Test
  void namesNoWinnerOfNoise() {
    Summary summary =
        run(
            CRASH
                + "'algorithms': ['raft'], 'trials': 100, 'variants': {'a': {}, 'b': {'seed': 2}}");

    assertThat(summary.results().get(0).servingMs().p50())
        .isNotEqualTo(summary.results().get(1).servingMs().p50());
    assertThat(words(report(summary)))
        .contains("too few trials to tell whether the median outage differs")
        .doesNotContain("shortest");
  }

  @Test
  void putsViolationsAndUnfinishedOutagesFirstOnThePageAndLastInTheTerminal() {
    Summary summary =
        run(
            """
            'nodes': 5, 'initialLeader': 1, 'algorithms': ['etcd'], 'trials': 2, 'variants': {
              'stuck': {'faults': [{'type': 'kill', 'target': [1, 2, 3]}]},
              'split': {'algorithms': [{'type': 'raft', 'quorum': 2}], 'duration': '3s',
                        'faults': [{'type': 'partition', 'groups': [[1, 2]]}]}}""");
    String text = RunText.of(summary, List.of());

    assertThat(report(summary).blocks().get(0))
        .isInstanceOfSatisfying(
            Alerts.class,
            box ->
                assertThat(box.alerts())
                    .extracting(Block.Alert::kind)
                    .containsExactly("Violation", "Unfinished"));
    assertThat(words(report(summary)))
        .contains("split brain in 2 of 2 trials, lasting to the end in 2")
        .contains("etcd does not recover: 100% of its outages never end");
    assertThat(text).containsPattern("etcd +2 +2 +> limit").contains("raft (unsafe)");
    assertThat(text.lines())
        .allMatch(line -> line.length() <= Terminal.WIDTH)
        .last()
        .asString()
        .startsWith("!! UNFINISHED");
  }

  @Test
  void aLargeSweepGetsABoundedNumberOfCharts() {
    Report report =
        report(
            run(
                CRASH
                    + """
                    'algorithms': ['raft', 'bully'], 'trials': 2, 'sweep': {'nodes': [3, 4, 5, 6],
                      'network.latency': ['1ms', '2ms', '3ms'], 'host.fsync': ['0ms', '1ms', '2ms'],
                      'network.transport': ['tcp', 'datagram'], 'seed': [1, 2]}"""));

    assertThat(report.figures())
        .hasSizeLessThan(25)
        .extracting(Figure::name)
        .contains("Messages per election against nodes", "heat map bully");
    assertThat(words(report))
        .contains("of the sweep would not fit", "the first 200 of 288 results");
  }

  @Test
  void aHeatMapIsShadedOnlyIfItsCellsDiffer() {
    String sweep = CRASH + "'algorithms': ['raft'], 'trials': 30, 'sweep': {'seed': [1, 2, 3], ";
    Report noise = report(run(sweep + "'host.fsync': ['1ms', '1.01ms']}"));
    Report real = report(run(sweep + "'host.fsync': ['1ms', '30ms']}"));

    assertThat(noise.figures()).anyMatch(each -> each.chart().note().contains("have one shade"));
    assertThat(real.figures()).anyMatch(each -> each.chart().note().contains("Darker is more"));
  }

  @Test
  void aFineSweepIsThinnedAndSaysSo() {
    List<Integer> seeds = IntStream.rangeClosed(1, 150).boxed().toList();
    Summary summary =
        run(
            CRASH
                + "'algorithms': ['raft'], 'trials': 1, 'sweep': {'seed': "
                + seeds
                + ", 'nodes': [3, 4]}");

    assertThat(report(summary).figures())
        .extracting(figure -> figure.chart().note())
        .anyMatch(note -> note.endsWith("With nodes=3. Shows 100 of the 150 values of seed."))
        .anyMatch(note -> note.endsWith("Shows 20 of the 150 values of seed."));
  }

  @Test
  void variantsThatDifferInOneNumberAreDrawnAsASweep() {
    String variants =
        "'variants': {'a': {'nodes': 3}, 'b': {'nodes': 5, 'trials': 1}, 'c': {'nodes': 9}}";

    assertThat(report(run(CRASH + "'algorithms': ['raft'], 'trials': 2, " + variants)).figures())
        .extracting(Figure::name)
        .contains("Median outage against nodes: raft", "Messages per election against nodes: raft");
  }

  @Test
  void aWorkloadIsDrawnAroundItsFault() {
    Summary summary =
        run(
            """
            'nodes': 3, 'algorithms': ['raft'], 'trials': 2, 'duration': '2s',
            'workload': {'writesPerSecond': 50},
            'faults': [{'type': 'kill', 'target': 'leader', 'at': '1s'}]""");

    assertThat(report(summary).figures())
        .extracting(Figure::name)
        .contains("Throughput", "Latency");
    assertThat(Outcomes.of(summary).all().get(0).faultTimesMs()).containsExactly(1000.0);
    assertThat(words(report(summary)))
        .containsPattern("It serves [45]\\d(\\.\\d)? writes a second");
  }

  @Test
  void aComparisonTellsAChangeFromNoiseAndNamesWhatDiffers() {
    Map<String, Summary> runs = new LinkedHashMap<>();
    runs.put("before", run(CRASH + "'algorithms': ['raft', 'etcd'], 'trials': 100"));
    runs.put(
        "after",
        run(
            CRASH
                + "'algorithms': [{'type': 'etcd', 'election-timeout': 500}, 'raft'], 'trials': 100, 'seed': 2"));

    assertThat(words(RunReport.comparing(runs, Map.of())))
        .containsPattern(
            "raft, after: the median outage goes from \\d+ ms to \\d+ ms, but there are too few trials")
        .containsPattern(
            "etcd, after: the median outage falls from 1\\.\\d+ s to \\d+ ms \\(by [45]\\d%\\)")
        .containsPattern("algorithms.etcd.election-timeout \\w+ 500")
        .doesNotContain("algorithms.raft");
  }
}
