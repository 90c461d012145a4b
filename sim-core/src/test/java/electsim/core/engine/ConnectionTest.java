package electsim.core.engine;

import static electsim.core.Stage.network;
import static electsim.core.Stage.node;
import static electsim.core.Stage.time;
import static electsim.core.Stage.trio;
import static electsim.core.Stage.word;
import static electsim.core.model.Time.millis;
import static electsim.core.model.Time.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import electsim.core.Stage;
import electsim.core.api.Connection;
import electsim.core.model.Effect.How;
import electsim.core.model.Fault;
import electsim.core.model.Host;
import electsim.core.model.Network;
import electsim.core.model.Setup;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Node 2 listens, and node 1 dials it at time zero with a timeout of 5 s. */
class ConnectionTest {
  private final Stage stage = new Stage();
  private Connection dialled;

  private List<String> dial(Setup.Builder setup, Consumer<Connection> whenOpen) {
    stage.onBoot(2, c -> c.listen(0, stage.handler(c, connection -> {})));
    stage.at(0, 1, c -> dialled = c.connect(2, 0, seconds(5), stage.handler(c, whenOpen)));
    return stage.hear(setup);
  }

  private List<String> dial(Fault fault) {
    return dial(trio().faults(fault), connection -> {});
  }

  @Test
  void aHandshakeTakesARoundTripAndWhatWasSentPrecedesTheClose() {
    Consumer<Connection> greet = connection -> connection.send(word("hello"));
    assertThat(dial(trio(), greet.andThen(Connection::close)))
        .containsExactly("2ms 1: open", "3ms 2: open", "3ms 2: hello", "3ms 2: CLOSED");
  }

  @Test
  void aKilledProcessRefuses() {
    assertThat(dial(Fault.stop(How.KILL, node(2)))).containsExactly("2ms 1: REFUSED");
  }

  @Test
  void aCrashedHostHangs() {
    assertThat(dial(Fault.stop(How.CRASH, node(2)))).containsExactly("5s 1: TIMED_OUT");
  }

  @Test
  void aPausedProcessAcceptsAndBuffers() {
    Fault pause = Fault.stop(How.PAUSE, node(2)).lasting(seconds(9));
    assertThat(dial(trio().faults(pause), connection -> connection.send(word("hello"))))
        .containsExactly("2ms 1: open", "9s 2: open", "9s 2: hello");
  }

  @Test
  void aKillClosesConnectionsAfterTheTeardown() {
    Fault kill = Fault.stop(How.KILL, node(2)).startingAt(millis(100));
    Host host = new Host(time(0), time(0), 0, time(5));
    assertThat(dial(trio().host(host).faults(kill), connection -> {})).endsWith("106ms 1: CLOSED");
  }

  @Test
  void overDatagramsAKillIsOnlySilence() {
    Fault kill = Fault.stop(How.KILL, node(2)).startingAt(millis(100));
    assertThat(dial(trio().network(network(Network.Transport.DATAGRAM)).faults(kill), c -> {}))
        .containsExactly("2ms 1: open", "3ms 2: open");
  }

  @Test
  void aCrashIsNoticedOnlyBySendingToTheRebootedHost() {
    stage.at(500, 1, c -> dialled.send(word("anyone?")));
    // Sent at 0.5 s, and again 0.21, 0.42 and 0.84 s later.
    List<String> heard =
        dial(Fault.stop(How.CRASH, node(2)).startingAt(millis(100)).lasting(millis(900)));
    assertThat(heard).hasSize(3).last().asString().matches("1\\.3\\d+s 1: CLOSED");
  }

  @Test
  void theHostGivesUpRetransmittingInTheEnd() {
    stage.at(1_000, 1, c -> dialled.send(word("anyone?")));
    Fault crash = Fault.stop(How.CRASH, node(2)).startingAt(millis(100));
    assertThat(dial(trio().faults(crash).duration(seconds(2_000)), c -> {}))
        .endsWith("925.6s 1: TIMED_OUT");
  }

  @Test
  void anAbandonedDialIsNeverHeardOf() {
    stage.at(1.5, 1, c -> dialled.close());
    assertThat(dial(trio(), connection -> {})).isEmpty();
  }
}
