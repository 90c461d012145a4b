package electsim.core.engine;

import static electsim.core.Stage.network;
import static electsim.core.Stage.node;
import static electsim.core.Stage.time;
import static electsim.core.Stage.trio;
import static electsim.core.Stage.word;
import static electsim.core.model.Network.Transport.DATAGRAM;
import static electsim.core.model.Network.Transport.TCP;
import static electsim.core.model.Time.millis;
import static electsim.core.model.Time.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import electsim.core.Stage;
import electsim.core.api.Batch;
import electsim.core.api.PeerLinks;
import electsim.core.model.Distribution;
import electsim.core.model.Effect;
import electsim.core.model.Effect.How;
import electsim.core.model.Fault;
import electsim.core.model.Host;
import electsim.core.model.Member;
import electsim.core.model.Network;
import electsim.core.model.Setup;
import electsim.core.result.Traffic;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NetworkTest {
  private final Stage stage = new Stage();

  private void send(double atMillis, int from, int to, String text) {
    stage.at(atMillis, from, c -> c.send(to, word(text)));
  }

  private List<Integer> numbersHeard(Network.Transport transport) {
    IntStream.range(0, 2_000).forEach(i -> send(i, 1, 2, "" + i));
    Network lossy = Network.of(Distribution.uniform(0, millis(20)), transport).withLoss(0.2);
    return stage.hear(trio().network(lossy)).stream()
        .map(line -> Integer.valueOf(line.substring(line.indexOf(": ") + 2)))
        .toList();
  }

  @Test
  void tcpDeliversEverythingInOrder() {
    assertThat(numbersHeard(TCP)).hasSize(2_000).isSorted();
  }

  @Test
  void datagramsAreLostAndReordered() {
    List<Integer> heard = numbersHeard(DATAGRAM);
    assertThat(heard).hasSizeBetween(1_530, 1_670).isNotEqualTo(heard.stream().sorted().toList());
  }

  @Test
  void aStalledLinkIsDroppedAndDialledAgain() {
    stage.peerLinks(PeerLinks.of(seconds(5), seconds(1)));
    send(0, 1, 2, "stalled");
    send(10_700, 1, 2, "before the dial");
    send(11_100, 1, 2, "after it");
    assertThat(stage.hear(trio().faults(Fault.isolate(node(2)).lasting(seconds(10.5)))))
        .containsExactly("11.101s 2: after it");
  }

  @Test
  void aRestartedNodeGetsNothingOldAndIsReachedAtOnce() {
    send(10, 1, 2, "old");
    send(1_001, 1, 2, "new");
    assertThat(stage.hear(trio().faults(Fault.stop(How.CRASH, node(2)).lasting(seconds(1)))))
        .containsExactly("1.002s 2: new");
  }

  @Test
  void aSlowNetworkRaisesLatencyOnlyOnItsTargetsLinks() {
    send(0, 1, 2, "in");
    send(1, 2, 3, "out");
    send(2, 1, 3, "past");
    Fault slow = Fault.of(new Effect.SlowNetwork(List.of(node(2)), time(50), 0));
    assertThat(stage.hear(trio().faults(slow)))
        .containsExactly("3ms 3: past", "50ms 2: in", "51ms 3: out");
  }

  @Test
  void sitesAddHalfARoundTripAndOneDirectionImpliesTheOther() {
    send(0, 2, 1, "far");
    send(0, 2, 3, "near");
    Setup.Builder sites =
        Setup.of(
                List.of(
                    new Member(1, "east", Member.Role.VOTER, Host.INSTANT),
                    new Member(2, "west", Member.Role.VOTER, Host.INSTANT),
                    new Member(3, "west", Member.Role.VOTER, Host.INSTANT)))
            .network(network(TCP).withRtt(Map.of("east", Map.of("west", millis(70)))))
            .duration(seconds(1));
    assertThat(stage.hear(sites)).containsExactly("1ms 3: near", "36ms 1: far");
  }

  @Test
  void aHostSharesItsBandwidthAndACrashLosesWhatHasNotLeft() {
    stage.at(0, 1, c -> List.of(2, 3, 2).forEach(to -> c.send(to, new Stage.Word("big", 10_000))));
    Network megabyte = new Network(time(1), Map.of(), 0, 1e6, TCP, millis(200), seconds(120));
    Fault crash = Fault.stop(How.CRASH, node(1)).startingAt(millis(25));
    assertThat(stage.hear(trio().network(megabyte).faults(crash)))
        .containsExactly("11ms 2: big", "21ms 3: big");
  }

  @Test
  void aBatchPaysForOnePacketAndForEachMessage() {
    stage.at(0, 1, c -> c.send(2, new Batch(List.of(word("a"), word("b"), word("c")))));
    Setup.Builder setup = trio().host(new Host(time(4), 0.75, time(0), 0, time(0)));
    assertThat(stage.hear(setup)).containsExactly("7ms 2: a", "7ms 2: b", "7ms 2: c");
    Traffic traffic = stage.run(setup).traffic();
    assertThat(List.of(traffic.packets(), traffic.sent("Word"), traffic.received("Word")))
        .containsExactly(1L, 3L, 3L);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 1e-12})
  void messagesSentTogetherCostWhatABatchDoesIfTheSystemSharesPackets(double loss) {
    stage.at(0, 1, c -> List.of("a", "b", "c").forEach(text -> c.send(2, word(text))));
    send(20, 1, 2, "alone");
    Setup.Builder setup =
        trio()
            .network(network(TCP).withLoss(loss))
            .host(new Host(time(4), 0.75, time(0), 0, time(0)));
    assertThat(stage.hear(setup))
        .containsExactly("5ms 2: a", "9ms 2: b", "13ms 2: c", "25ms 2: alone");

    stage.peerLinks(PeerLinks.of(seconds(5), seconds(1)).sharingPackets());
    assertThat(stage.hear(setup))
        .containsExactly("5ms 2: a", "6ms 2: b", "7ms 2: c", "25ms 2: alone");
    assertThat(stage.run(setup).traffic().packets()).isEqualTo(2);
  }
}
