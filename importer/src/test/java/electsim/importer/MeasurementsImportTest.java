package electsim.importer;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Ping, round-trip tables and fsync histograms. */
class MeasurementsImportTest extends ImportFixture {
  private static final String TABLE =
      "from,East US,West,North\nEast US,,70,\nWest,72,,140\nNorth,80,,\n";

  private JsonNode network(String... texts) {
    return scenario(ZOO, String.join("\n", texts)).get("network");
  }

  private static String replies(int count, String time) {
    return ("64 bytes from 10.0.0.2: ttl=64 time=" + time + " ms\n").repeat(count);
  }

  private static String buckets(String... boundsAndCounts) {
    StringBuilder text = new StringBuilder();
    for (String bucket : boundsAndCounts) {
      text.append("etcd_disk_wal_fsync_duration_seconds_bucket{le=\"")
          .append(bucket.replace(" ", "\"} "))
          .append('\n');
    }
    return text.toString();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "rtt min/avg/max/mdev = 6.000/10.000/14.000/2.000 ms",
        "rtt min/avg/max/mdev = 6,000/10,000/14,000/2,000 ms, pipe 2",
        "round-trip min/avg/max/stddev = 6.000/10.000/14.000/2.000 ms",
        "round-trip min/avg/max = 6.000/10.000/14.000 ms",
        "    Minimum = 6ms, Maximum = 14ms, Average = 10ms",
        "Reply from 10.0.0.2: bytes=32 time=8ms TTL=64\r\nReply from 10.0.0.2: bytes=32 time=12ms TTL=64",
        "64 octets de b (192.0.2.7) : icmp_seq=1 ttl=64 temps=8,00 ms\n64 octets de b (192.0.2.7) : icmp_seq=2 ttl=64 temps=12,0 ms\n2 paquets transmis, 2 reçus, 0% packet loss, time 1001ms",
        "64 байт от b: icmp_seq=1 ttl=64 время=8.00 мс\n64 байт от b: icmp_seq=2 ttl=64 время=12.0 мс",
        "64 字节，来自 b: icmp_seq=1 ttl=64 时间=8.00 毫秒\n64 字节，来自 b: icmp_seq=2 ttl=64 时间=12.0 毫秒\n已发送 2 个包， 已接收 2 个包, 0% 包丢失",
        "Odpowiedź z 2001:db8::1: czas=8ms\nOdpowiedź z 2001:db8::1: czas=12ms",
        "\uFFFD\uFFFD 10.0.0.2: \uFFFD\uFFFD=32 \uFFFD\uFFFD\uFFFD=8\uFFFD\uFFFD TTL=64\n\uFFFD\uFFFD 10.0.0.2: \uFFFD\uFFFD=32 \uFFFD\uFFFD\uFFFD=12\uFFFD\uFFFD TTL=64",
        "    Mínimo = 6ms, Máximo = 14ms, Media = 10ms",
        "    最短 = 6ms，最长 = 14ms，平均 = 10ms",
        "HOST: a  Loss%   Snt   Last   Avg  Best  Wrst StDev\n  1.|-- r  40.0%   100    1.1   1.0   0.8   2.0   0.2\n  2.|-- b (10.0.0.2)   0.0%   100   9.1  10.0  6.0  14.0   2.0\n        10.0.0.3",
        "Mtr_Version,Start_Time,Status,Host,Hop,Ip,Loss%,Snt, ,Last,Avg,Best,Wrst,StDev,\nMTR.0.95,1,OK,b,1,r,40.00,10,4,1,1,1,1,0\nMTR.0.95,1,OK,b,2,b,0.00,10,0,9.10,10.00,6.00,14.00,2.00",
        "{\"report\": {\"hubs\": [{\"Loss%\": 40, \"Snt\": 9}, {\"Loss%\": 0.0, \"Snt\": 9, \"Avg\": 10, \"Best\": 6, \"Wrst\": 14, \"StDev\": 2}]}}",
        "icmp_seq=1 time=8 ms\nicmp_seq=1 time=99 ms\nicmp_seq=2 time=12 ms\nicmp_seq=1 time=99 ms (DUP!)"
      })
  void aRoundTripOfTenPlusOrMinusTwoIsHalved(String ping) {
    // Mean 5 and deviation 1: the median is 5 / sqrt(1.04), and the p99 that times e^(2.326 *
    // 0.198).
    assertThat(network(ping).get("latency"))
        .isEqualTo(json("{'type':'lognormal', 'median':'4.9ms', 'p99':'7.77ms'}"));
    assertThat(imported.json().at("/network/loss").asDouble()).isZero();
    assertThat(warnings()).contains("tail");
  }

  @Test
  void manyRepliesKeepTheirTail() {
    assertThat(network(replies(198, "0.400"), replies(2, "90.0")).get("latency"))
        .isEqualTo(json("{'type':'empirical', 'samples':['200us', '45ms'], 'weights':[198, 2]}"));
    assertThat(warnings()).doesNotContain("ping");
  }

  @Test
  void theSummaryOutranksRepliesThatWereCutShort() {
    JsonNode network =
        network(
            replies(3, "1.0"),
            "100 packets transmitted, 81 received, +2 duplicates, 19% packet loss",
            "rtt min/avg/max/mdev = 4.0/4.0/4.0/0.0 ms");
    assertThat(network).isEqualTo(json("{'latency':'2ms', 'loss':0.1}"));
  }

  @Test
  void windowsBelowOneMillisecondIsNotZero() {
    JsonNode network =
        network(
            "Reply from 10.0.0.2: bytes=32 time<1ms TTL=128",
            "Packets: Sent = 4, Received = 1, Lost = 3 (75% loss),",
            "Minimum = 0ms, Maximum = 0ms, Average = 0ms");
    assertThat(network).isEqualTo(json("{'latency':'250us', 'loss':0.5}"));
  }

  @Test
  void refusesPingsThatShowNoOneLatency() {
    assertThat(refusal(ZOO, "4 packets transmitted, 0 received")).contains("no reply");
    assertThat(refusal(ZOO, replies(5, "0.3"), replies(5, "70"))).contains("different distances");
  }

  @Test
  void writesOutTheRoundTripsInUseAndAVariantForEachSite() {
    sites.addAll(List.of("zk1=eastus", "zk2=East US", "3=west"));
    JsonNode scenario = scenario(ZOO, TABLE);

    assertThat(scenario.at("/network/rtt"))
        .isEqualTo(json("{'East US':{'West':'70ms'}, 'West':{'East US':'72ms'}}"));
    assertThat(scenario.get("variants").fieldNames())
        .toIterable()
        .containsExactly(
            "killed leader", "silent leader", "rolling restart", "loss of East US", "loss of West");
    assertThat(scenario.at("/variants/loss of West/faults.0.target").asText())
        .isEqualTo("site:West");
  }

  @Test
  void aPageOfMarkdownTablesEqualsItsCsv() {
    sites.addAll(List.of("zk1=East US", "zk2=West", "zk3=North"));
    String markdown =
        """
        # Round trips

        The medians of last month, in ms.
        Some regions are missing,
        and a zero is no figure.

        | Source | East US | West |
        |---|--:|:-:|
        | East US |  | 70 |
        | West | 72 |  |
        | North | 80 | 0 |

        More regions:

        Source | North
        --- | ---
        East US | 0
        West | 140
        """;
    assertThat(scenario(ZOO, markdown)).isEqualTo(scenario(ZOO, TABLE));
  }

  @Test
  void aPingBetweenSitesDoesNotCountTheDistanceTwice() {
    sites.addAll(List.of("zk1=East US", "zk2=West", "zk3=West"));
    JsonNode scenario = scenario(ZOO, TABLE, replies(99, "70.0") + replies(1, "90.0"));
    assertThat(scenario.at("/network/latency/samples")).isEqualTo(json("['0ms', '10ms']"));
  }

  @Test
  void aTableOfTheHostsNeedsNoSites() {
    JsonNode nodes = nodes(ZOO, "host,zk1,zk2,zk3\nzk1,,1,2\nzk2,1,,3\n");
    assertThat(nodes.findValuesAsText("site")).containsExactly("zk1", "zk2", "zk3");
  }

  @Test
  void everyMemberNeedsASiteThatTheTableHas() {
    assertThat(refusal(ZOO, TABLE)).contains("no site", "zk1.example.com", "--site");
    sites.add("zk1=East US");
    assertThat(refusal(ZOO)).contains("no site: server.2");
    sites.add("zk2=Mars");
    assertThat(refusal(ZOO, TABLE)).contains("no site \"Mars\"", "East US, West, North");
    sites.set(1, "zk9=West");
    assertThat(refusal(ZOO)).contains("zk9, but the members are");
  }

  @Test
  void aHistogramIsCumulativeAndInSeconds() {
    String metrics =
        "etcd_disk_backend_commit_duration_seconds_bucket{le=\"0.001\"} 5\n"
            + buckets(
                "0.001 10", "2e-03 1.00001e+06", "0.004 1000010", "0.008 1000013", "+Inf 1000013");
    assertThat(scenario(ZOO, metrics).at("/host/fsync"))
        .isEqualTo(
            json(
                "{'type':'empirical', 'samples':['500us', '1.5ms', '8ms'], 'weights':[10, 1000000, 3]}"));
  }

  @Test
  void syncsBeyondTheLastBoundAreKeptAndWarnedOf() {
    JsonNode fsync = scenario(ZOO, buckets("1 9", "+Inf 10")).at("/host/fsync");
    assertThat(fsync.get("samples")).isEqualTo(json("['500ms', '2s']"));
    assertThat(warnings()).contains("longer than the histogram shows");
  }

  @Test
  void refusesABrokenHistogram() {
    assertThat(refusal(ZOO, buckets("0.001 5", "0.002 9"))).contains("cut short");
    assertThat(refusal(ZOO, buckets("0.001 5", "0.002 3", "+Inf 9"))).contains("counts fall");
    assertThat(refusal(ZOO, buckets("0.001 0", "+Inf 0"))).contains("no syncs");
    assertThat(refusal(ZOO, buckets("0.001 1,5", "+Inf 9"))).contains("line 1");
  }

  private static String numbered(IntStream sequence) {
    return sequence
        .mapToObj(n -> "64 bytes from b: icmp_seq=" + n % 65_536 + " ttl=64 time=1.5 ms\n")
        .collect(joining());
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 65_510})
  void withoutASummaryTheSequenceNumbersShowTheLoss(int start) {
    network(numbered(IntStream.rangeClosed(start + 1, start + 50).filter(n -> n % 5 != 3)));
    assertThat(imported.scenario()).contains("10 of 50 round trips lost");
  }

  @Test
  void linesThatWereCutOutOrAnotherRunAreNoLoss() {
    assertThat(
            network(numbered(IntStream.of(1, 2)), "...", numbered(IntStream.of(49, 50)))
                .get("loss")
                .asDouble())
        .isZero();
    network(numbered(IntStream.of(1, 2, 3, 1, 2, 3)));
    assertThat(imported.scenario()).contains("0 of 6 round trips lost");
  }

  @Test
  void windowsShowsItsLossInAnyLanguage() {
    String reply = "Antwort von 10.0.0.2: Bytes=32 Zeit=2ms TTL=64";
    network(reply, "Zeitüberschreitung der Anforderung.", reply, reply);
    assertThat(imported.scenario()).contains("1 of 4 round trips lost");
    network(reply, "Pakete: Gesendet = 2, Empfangen = 1, Verloren = 1", "(50% Verlust),");
    assertThat(imported.scenario()).contains("1 of 2 round trips lost");
  }

  @Test
  void mtrGivesTheLossOfItsLastHopIfThatAnswers() {
    String report =
        "HOST: a Loss% Snt Last Avg Best Wrst StDev\n 1.|-- b 19.0% 100 4.0 4.0 4.0 4.0 0.0\n";
    assertThat(network(report)).isEqualTo(json("{'latency':'2ms', 'loss':0.1}"));
    assertThat(refusal(ZOO, report + " 2.|-- ??? 100.0 100 0.0 0.0 0.0 0.0 0.0"))
        .contains("never answered");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "rtt,to,from\n70,west,east",
        "from,to,one-way latency (ms)\neast,west,35",
        "from,to,rtt,unit\neast,west,0.070,s",
        "from\tto\trtt\neast\twest\t70"
      })
  void aTablesColumnsAndUnitsAreObeyed(String table) {
    sites.addAll(List.of("zk1=east", "zk2=east", "zk3=west"));
    assertThat(scenario(ZOO, table).at("/network/rtt")).isEqualTo(json("{'east':{'west':'70ms'}}"));
    assertThat(warnings()).doesNotContain("implausible");
  }

  @ParameterizedTest
  @ValueSource(strings = {"0.070", "700"})
  void anImplausibleRoundTripIsQueried(String time) {
    sites.addAll(List.of("zk1=east", "zk2=east", "zk3=west"));
    scenario(ZOO, "from,to,rtt\neast,west," + time);
    assertThat(warnings()).contains("from east to west, which is implausible");
  }
}
