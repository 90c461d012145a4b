package electsim.core.engine;

import static electsim.core.Stage.node;
import static electsim.core.Stage.trio;
import static electsim.core.model.Target.Word.ALL;
import static electsim.core.model.Target.Word.FOLLOWER;
import static electsim.core.model.Target.Word.FOLLOWERS;
import static electsim.core.model.Target.Word.LEADER;
import static electsim.core.model.Time.MINUTE;
import static electsim.core.model.Time.millis;
import static electsim.core.model.Time.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import electsim.core.Stage;
import electsim.core.engine.clock.DeliveryPool;
import electsim.core.model.Effect;
import electsim.core.model.Effect.How;
import electsim.core.model.Fault;
import electsim.core.model.Setup;
import electsim.core.model.Target;
import electsim.core.model.Time;
import electsim.core.result.Cap;
import electsim.core.result.Trial;
import electsim.core.trace.TraceEvent;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class FaultTest {
  private final Stage stage = new Stage();

  private List<String> strikes(Setup.Builder setup) {
    List<String> began = new ArrayList<>();
    new Simulator(setup.build(), stage)
        .trace(
            1,
            1,
            event -> {
              if (event instanceof TraceEvent.FaultBegan fault) {
                began.add(Time.format(fault.atNanos()) + " " + fault.description());
              }
            });
    return began;
  }

  @Test
  void overlappingStopsStackAndTheLastReleases() {
    stage.onBoot(2, c -> stage.say(c, "boot"));
    assertThat(
            stage.hear(
                trio()
                    .faults(
                        Fault.stop(How.KILL, node(2)).lasting(seconds(2)),
                        Fault.stop(How.CRASH, node(2)).startingAt(seconds(1)).lasting(seconds(3)))))
        .hasSize(2)
        .endsWith("4s 2: boot");
  }

  @Test
  void aShutdownLetsTheNodeHandOverFirst() {
    Trial trial = stage.run(trio().faults(Fault.stop(How.SHUTDOWN, LEADER)));
    assertThat(trial.outages().get(0).startNanos()).isEqualTo(millis(5));
  }

  @Test
  void aFaultRecursFromStartToStartUntilItsLimit() {
    Fault flapping = Fault.isolate(node(3)).lasting(seconds(1)).recurring(seconds(2), seconds(6));
    assertThat(strikes(trio().faults(flapping)))
        .containsExactly("0ms partition 3 | 1 2", "2s partition 3 | 1 2", "4s partition 3 | 1 2");
  }

  @Test
  void noFaultBeginsAfterTheDuration() {
    assertThat(strikes(trio().faults(Fault.stop(How.KILL, ALL).startingAt(MINUTE)))).isEmpty();
  }

  @Test
  void wordsChooseAmongRunningNodesAndFollowersAreVoters() {
    assertThat(
            strikes(
                trio()
                    .observers(1)
                    .faults(
                        Fault.stop(How.KILL, node(2)),
                        Fault.stop(How.PAUSE, FOLLOWERS),
                        Fault.stop(How.CRASH, ALL))))
        .containsExactly("0ms kill 2", "0ms pause 3", "0ms crash 1 4");
  }

  @Test
  void aRandomWordNeverPicksANodeTwice() {
    Fault both = Fault.stop(How.PAUSE, FOLLOWER, FOLLOWER).lasting(1).recurring(seconds(1), MINUTE);
    assertThat(strikes(trio().faults(both))).hasSize(60).allMatch(s -> s.endsWith("pause 2 3"));
  }

  @Test
  void aFaultWithNothingToHitIsSkippedAndCounted() {
    Fault kill = Fault.stop(How.KILL, LEADER);
    assertThat(stage.run(trio().faults(kill, kill, Fault.isolate(ALL))).skippedFaults())
        .isEqualTo(2);
  }

  @Test
  void aColdStartBootsAfterTheFaultsOfTimeZero() {
    List.of(1, 2).forEach(id -> stage.onBoot(id, c -> stage.say(c, "boot")));
    assertThat(stage.hear(trio().start(Setup.Start.COLD).faults(Fault.stop(How.CRASH, node(1)))))
        .containsExactly("0ms 2: boot");
  }

  @Test
  void unevenLogsGiveEachFollowerItsOwnLengthAndTheLeaderTheMost() {
    List<String> heard = stage.hear(trio().unevenLogs(true));
    assertThat(heard).contains("0ms 1: 2");
    assertThat(heard.stream().map(line -> line.substring(7))).containsOnly("0", "1", "2");
  }

  @Test
  void withoutADurationPassingFaultsAreFollowedByFiveMinutes() {
    Fault pause = Fault.stop(How.PAUSE, node(3)).lasting(seconds(7));
    assertThat(stage.run(trio().duration(0).faults(pause)).simulatedNanos())
        .isEqualTo(seconds(307));
    assertThat(stage.run(trio().duration(0).faults(pause).stopWhenRecovered(true)).simulatedNanos())
        .isEqualTo(seconds(7));
  }

  @Test
  void aTrialThatReachesTheCapSaysSo() {
    stage.at(0, 1, c -> List.of(1, 2, 3).forEach(to -> c.send(to, new Stage.Vote())));
    assertThat(stage.run(trio().maxEvents(3)).capped()).isTrue();
    assertThat(stage.run(trio().maxEvents(5)).capped()).isFalse();
  }

  @Test
  void aTrialThatRunsOutOfPacketsCountsItsEventsTracedOrNot() {
    stage.at(0, 1, c -> List.of(1, 2, 3).forEach(to -> c.send(to, new Stage.Vote())));
    stage.at(
        10,
        1,
        c -> {
          throw new DeliveryPool.Exhausted();
        });
    Simulator simulator = new Simulator(trio().build(), stage);

    assertThat(List.of(simulator.run(1, 1), simulator.trace(1, 1, event -> {})))
        .allMatch(trial -> trial.cap() == Cap.PACKETS)
        .extracting(Trial::events)
        .containsExactly(4L, 4L);
  }

  private static Fault heal(long atNanos, Target... targets) {
    return Fault.of(new Effect.Heal(List.of(targets))).startingAt(atNanos);
  }

  @Test
  void aHealFreesItsTargetOfEveryFaultAndLeavesTheOthersTheirTime() {
    stage.onBoot(2, c -> stage.say(c, "boot"));
    stage.onBoot(3, c -> stage.say(c, "boot"));
    Setup.Builder setup =
        trio()
            .faults(
                Fault.stop(How.CRASH, node(2), node(3)).lasting(seconds(5)),
                Fault.stop(How.KILL, node(2)),
                heal(seconds(1), node(2)));

    assertThat(stage.hear(setup)).hasSize(4).endsWith("1s 2: boot", "5s 3: boot");
    assertThat(strikes(setup)).containsExactly("0ms crash 2 3", "0ms kill 2", "1s crash 3");
  }

  @Test
  void aHealWithNoTargetMendsOnlyTheNetworkAndIsSkippedIfThatIsWhole() {
    List<String> ends = new ArrayList<>();
    Setup setup =
        trio()
            .faults(
                Fault.isolate(node(3)).lasting(seconds(9)),
                Fault.stop(How.KILL, node(2)),
                heal(seconds(1)),
                heal(seconds(2)))
            .build();
    Trial trial =
        new Simulator(setup, stage)
            .trace(
                1,
                1,
                event -> {
                  if (event instanceof TraceEvent.FaultEnded end) {
                    ends.add(Time.format(end.atNanos()) + " " + end.description());
                  }
                });

    assertThat(ends).containsExactly("1s partition 3 | 1 2");
    assertThat(trial.skippedFaults()).isEqualTo(1);
  }
}
