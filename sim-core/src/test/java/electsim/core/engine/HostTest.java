package electsim.core.engine;

import static electsim.core.Stage.node;
import static electsim.core.Stage.time;
import static electsim.core.Stage.trio;
import static electsim.core.Stage.word;
import static electsim.core.model.Time.millis;
import static electsim.core.model.Time.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import electsim.core.Stage;
import electsim.core.api.Context;
import electsim.core.api.Disk;
import electsim.core.api.Timer;
import electsim.core.model.Effect;
import electsim.core.model.Effect.How;
import electsim.core.model.Fault;
import electsim.core.model.Host;
import electsim.core.model.Setup;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class HostTest {
  private final Stage stage = new Stage();
  private final Setup.Builder slowDisks = trio().host(Host.of(time(0), time(10)));
  private Timer timer;

  private void store(Context context, String value) {
    Disk<String> disk = context.disk("blank");
    disk.write(value);
    disk.sync(() -> stage.say(context, value + " is durable"));
  }

  @Test
  void aNodeHandlesOneMessageAtATime() {
    stage.at(0, 1, c -> c.send(3, word("a"))).at(0, 2, c -> c.send(3, word("b")));
    assertThat(stage.hear(trio().host(Host.of(time(5), time(0)))))
        .containsExactly("6ms 3: a", "11ms 3: b");
  }

  @Test
  void aMessageToAnIdleNodeIsOneEventUnlessSomethingFallsDueWhileItIsProcessed() {
    Setup.Builder setup = trio().host(Host.of(time(5), time(0)));
    stage.at(0, 1, c -> c.send(3, word("a")));
    assertThat(stage.hear(setup)).containsExactly("6ms 3: a");
    assertThat(stage.run(setup).events()).isEqualTo(2);

    stage.at(3, 3, c -> stage.say(c, "its timer"));
    assertThat(stage.hear(setup)).containsExactly("6ms 3: a", "6ms 3: its timer");
    assertThat(stage.hear(setup.duration(millis(5)))).isEmpty();
  }

  @Test
  void aSyncHoldsBackLaterMessagesOnly() {
    stage.at(
        0,
        1,
        c -> {
          c.send(2, word("before"));
          c.disk("blank").sync();
          c.send(2, word("after"));
        });
    stage.at(5, 1, c -> c.send(3, word("meanwhile")));
    assertThat(stage.hear(slowDisks))
        .containsExactly("1ms 2: before", "11ms 2: after", "11ms 3: meanwhile");
  }

  @Test
  void writesDuringASyncShareTheNext() {
    stage.at(0, 1, c -> store(c, "a")).at(2, 1, c -> store(c, "b")).at(4, 1, c -> store(c, "c"));
    assertThat(stage.hear(slowDisks))
        .containsExactly("10ms 1: a is durable", "20ms 1: b is durable", "20ms 1: c is durable");
  }

  private List<String> readAfter(How how) {
    stage.at(0, 1, c -> store(c, "synced")).at(5, 1, c -> store(c, "unsynced"));
    stage.at(100, 1, c -> stage.say(c, c.disk("blank").read()));
    Fault stop = Fault.stop(how, node(1)).startingAt(millis(15)).lasting(millis(1));
    return stage.hear(slowDisks.faults(stop));
  }

  @Test
  void aCrashLosesUnsyncedWrites() {
    assertThat(readAfter(How.CRASH))
        .containsExactly("10ms 1: synced is durable", "100ms 1: synced");
  }

  @Test
  void aKillKeepsUnsyncedWrites() {
    assertThat(readAfter(How.KILL)).endsWith("100ms 1: unsynced");
  }

  @Test
  void aHeldDiskFinishesItsSyncWhenTheFaultEnds() {
    stage.at(0, 1, c -> store(c, "a"));
    Fault hold = Fault.of(new Effect.SlowDisk(List.of(node(1)), null)).lasting(seconds(4));
    assertThat(stage.hear(trio().faults(hold))).containsExactly("4s 1: a is durable");
  }

  @Test
  void aSlowDiskSlowsSyncsWhileItLasts() {
    stage.at(0, 1, c -> store(c, "a")).at(2_000, 1, c -> store(c, "b"));
    Fault slow = Fault.of(new Effect.SlowDisk(List.of(node(1)), time(300))).lasting(seconds(1));
    assertThat(stage.hear(slowDisks.faults(slow)))
        .containsExactly("300ms 1: a is durable", "2.01s 1: b is durable");
  }

  @Test
  void aTimerThatExpiresInAPauseWaitsAndCanStillBeRestarted() {
    stage.at(0, 1, c -> timer = c.after(millis(50), "test", () -> stage.say(c, "expired")));
    stage.at(20, 1, c -> timer.start(millis(50)));
    Fault pause = Fault.stop(How.PAUSE, node(1)).startingAt(millis(10)).lasting(millis(90));
    assertThat(stage.hear(trio().faults(pause))).containsExactly("150ms 1: expired");
  }

  @Test
  void timersDieWithTheirProcess() {
    stage.at(0, 1, c -> c.after(millis(50), "test", () -> stage.say(c, "expired")));
    Fault kill = Fault.stop(How.KILL, node(1)).startingAt(millis(10)).lasting(millis(1));
    assertThat(stage.hear(trio().faults(kill))).isEmpty();
  }

  @Test
  void clocksDriftEitherWayWithinTheBound() {
    stage.at(1_000, 2, c -> c.report().suspect());
    Setup setup = trio().host(new Host(time(0), time(0), 0.1, time(0))).build();
    Simulator simulator = new Simulator(setup, stage.quorum(3));
    long[] starts =
        LongStream.rangeClosed(1, 500)
            .map(trial -> simulator.run(1, trial).outages().get(0).startNanos())
            .sorted()
            .toArray();
    assertThat(starts[0]).isBetween(millis(1000 / 1.1), millis(915));
    assertThat(starts[499]).isBetween(millis(1105), millis(1000 / 0.9));
  }
}
