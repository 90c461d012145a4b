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
import electsim.core.api.Redial;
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
  void retransmissionWaitsDoubleAndHoldUpWhatFollows() {
    send(0, 1, 2, "a");
    send(1_100, 1, 2, "b");
    // Tries at 0, 200, 600 and 1400 ms.
    assertThat(stage.hear(trio().faults(Fault.isolate(node(2)).lasting(seconds(1)))))
        .containsExactly("1.401s 2: a", "1.401s 2: b");
  }

  @Test
  void retransmissionWaitsStopAtTheMaximum() {
    send(0, 1, 2, "a");
    Network capped = new Network(time(1), Map.of(), 0, 0, TCP, millis(200), millis(500));
    assertThat(
            stage.hear(trio().network(capped).faults(Fault.isolate(node(2)).lasting(seconds(2)))))
        .containsExactly("2.101s 2: a");
  }

  @Test
  void aStalledLinkIsDroppedAndDialledAgain() {
    stage.redial(new Redial(seconds(5), seconds(1)));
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
  void aOneWayCutLetsTheOtherWayThrough() {
    send(0, 1, 2, "out");
    send(0, 2, 1, "back");
    Fault cut = Fault.of(new Effect.Cut(List.of(node(1)), List.of(node(2)), 1, true));
    assertThat(stage.hear(trio().faults(cut))).containsExactly("1ms 1: back");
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
  void aBatchIsOnePacketAndSeveralMessages() {
    stage.at(0, 1, c -> c.send(2, new Batch(List.of(word("a"), word("b")))));
    Setup.Builder setup = trio().host(Host.of(time(3), time(0)));
    assertThat(stage.hear(setup)).containsExactly("4ms 2: a", "4ms 2: b");
    Traffic traffic = stage.run(setup).traffic();
    assertThat(List.of(traffic.packets(), traffic.sent("Word"), traffic.received("Word")))
        .containsExactly(1L, 2L, 2L);
  }
}
