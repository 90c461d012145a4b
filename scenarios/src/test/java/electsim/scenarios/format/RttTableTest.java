package electsim.scenarios.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import electsim.core.model.Network;
import electsim.core.model.Time;
import electsim.scenarios.Case;
import electsim.scenarios.Scenario;
import electsim.scenarios.input.BadInput;
import electsim.scenarios.input.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RttTableTest {
  @TempDir Path folder;

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text.replace("~", "\n"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "site,east,west,north~east,,70.5,30~west,70.5,,90~north,30,90,~",
        "\uFEFF,east,west,north\r~east,-,70.5,30\r~\r~west,,n/a,90\r~",
        "Round trips~Year,2026~~;East;West;North~east;;;~west;70,5;;~north;30;90;~Source: ping",
        "\twest\tnorth~east\t70.5 ms\t30ms~west\t\t0.09s",
        "north,west,from,Remarks~30,70.5,east,new~90,,west,slow link",
        ",site,west,north~0,east,70.5,30~1,west,,90",
        "Sites,,Measured~from,to,rtt~,,(us)~east,west,7.05E+04~east,north,30000~west,north,90000",
        "from,to,one-way latency (ms)~east,west,35.25~east,north,15~west,north,45",
        "# One-way delay in microseconds~,west,north~east,35250,15000~west,,45000",
        "Latency (s)~from,to,latency~east,west,0.0705~east,north,0.03~west,north,0.09",
        "from,to,rtt~east,west,0.0705~east,north,0.03~west,north,0.09~All times are in seconds",
        "Site(s) in US East, pinged for 60 seconds~from,to,rtt~east,west,70.5~east,north,30~west,north,90",
        "from,to,rtt,unit~east,west,0.0705,s~east,north,30,ms~west,north,90000,us",
        "kind,a,b,time~one-way,east,west,35.25~rtt,east,north,30~one-way,west,north,45",
        "max,avg,to,from~99,70.5,west,east~99,30,north,east~99,90,north,west",
        "from,to,rtt_seconds~east,west,0.0705~east,north,0.03~west,north,0.09",
        "from,to,rtt~east,west,70.5~east,north,30~west,north,90",
        "\"east\",\"west\",\"70.5\"~ east , north , 30 ~west,north,90",
        "rtt (us),samples,note,to,from~70500,9,ok,west,east~30000,9,ok,north,east~90000,9,ok,north,west"
      })
  void aTableReadsTheSameHoweverItWasSaved(String text) throws IOException {
    Network network = Network.LAN.withRtt(RttTable.read(file("rtt.csv", text)));

    assertThat(network.distanceNanos("east", "west")).isEqualTo(Time.millis(35.25));
    assertThat(network.distanceNanos("north", "east")).isEqualTo(Time.millis(15));
    assertThat(network.distanceNanos("west", "north")).isEqualTo(Time.millis(45));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          from,to,rtt                         | holds no round trips
          from,to,rtt~a,b,slow~a,c,1~b,c,2    | line 2: the round trip from a to b must be a time
          from;to;rtt~a;b;1,250               | line 2: the round trip from a to b is ambiguous
          from,to,rtt~a,b,1~~a,b,2            | line 4: the round trip from a to b is given twice
          from,to,rtt~a,b,-1                  | must be zero or more
          from,to,min,max~a,b,1,2             | needs one column named rtt
          One-way times~from,to,rtt~a,b,1     | both one-way times and round trips
          Times in us~from,to,rtt (ms)~a,b,1  | both ms and us
          from,to,distance (km)~a,b,400       | in place of times
          a,1,2~b,2,1                         | has no header
          ,a,b~a,,70,5~b,70,                  | line 2: the table has "5" in a row or column with no
          """)
  void anUnclearTableIsRefused(String text, String message) throws IOException {
    Path file = file("rtt.csv", text);

    assertThatThrownBy(() -> RttTable.read(file))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("rtt.csv")
        .hasMessageContaining(message);
  }

  @Test
  void filesBesideTheScenarioAreInlinedWhereverTheyAreNamed() throws IOException {
    file("near.csv", "a,b,10");
    file("far.csv", "a,b,200");
    String text =
        """
        {"nodes": [{"id": 1, "site": "a"}, {"id": 2, "site": "b"}], "algorithms": ["raft"],
         "network": {"rtt": "near.csv"}, "variants": {"x": {}, "y": {"network.rtt": "far.csv"}}}
        """;
    String filled = Json.pretty(Scenario.load(file("s.json", text)).json());

    assertThat(filled).doesNotContain(".csv");
    assertThat(Scenario.parse(filled).cases())
        .extracting(Case::setup)
        .extracting(setup -> setup.network().distanceNanos("b", "a"))
        .containsExactly(Time.millis(5), Time.millis(100));
  }
}
