package electsim.algorithms;

import static electsim.algorithms.Fixtures.events;
import static electsim.algorithms.Fixtures.mean;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import electsim.algorithms.raft.plain.Raft;
import electsim.core.api.Algorithm;
import electsim.core.api.Protocol;
import electsim.core.engine.Simulator;
import electsim.core.model.Effect.How;
import electsim.core.model.Fault;
import electsim.core.model.InvalidSetting;
import electsim.core.model.Setup;
import electsim.core.model.Target;
import electsim.core.model.Time;
import electsim.core.result.Outage;
import electsim.core.trace.TraceEvent;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.ServiceLoader;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Constructing a stable start is an optimisation: it must fail over as a booted one does. */
class BootedStartTest {
  private static final int TRIALS = 200;

  static Stream<Arguments> failovers() {
    return ServiceLoader.load(Algorithm.class).stream()
        .map(provider -> Named.of(provider.get().type(), provider.get()))
        .flatMap(named -> Stream.of(How.KILL, How.CRASH).map(how -> Arguments.of(named, how)));
  }

  @ParameterizedTest
  @MethodSource("failovers")
  void aConstructedStartFailsOverAsABootedOneDoes(Algorithm algorithm, How how) {
    Trials trials =
        Trials.of(
            algorithm,
            Setup.voters(3).initialLeader(3).faults(Fault.stop(how, Target.Word.LEADER)));
    List<Outage> constructed = trials.outages(TRIALS);
    Simulator booting = booting(trials);
    List<Outage> booted =
        LongStream.rangeClosed(1, TRIALS)
            .mapToObj(trial -> booting.run(2, trial).outages())
            .flatMap(List::stream)
            .toList();

    assertThat(booted).hasSameSizeAs(constructed);
    assertAlike("detection", constructed, booted, Outage::detectedNanos);
    assertAlike("serving", constructed, booted, Outage::servingNanos);
    assertAlike("rounds", constructed, booted, Outage::rounds);
  }

  @Test
  void theNamedNodeLeads() {
    Simulator simulator = booting(Trials.of(new Raft(), idle(5).initialLeader(2)));
    for (int trial = 1; trial <= 20; trial++) {
      List<TraceEvent> trace = new ArrayList<>();
      simulator.trace(1, trial, trace::add);
      List<TraceEvent.ServingChanged> changes = events(trace, TraceEvent.ServingChanged.class);
      assertThat(changes.get(changes.size() - 1).leaders()).containsExactly(2);
      assertThat(changes).allMatch(change -> change.atNanos() < 0);
    }
  }

  @Test
  void aTraceIsOfTheSameTrial() {
    Fault crash = Fault.stop(How.CRASH, Target.Word.LEADER);
    Simulator simulator = booting(Trials.of(new Raft(), Setup.voters(5).faults(crash)));
    for (int trial = 1; trial <= 20; trial++) {
      assertThat(simulator.trace(1, trial, event -> {}).outages())
          .isEqualTo(simulator.run(1, trial).outages());
    }
  }

  @Test
  void aNamedLeaderThatCannotWinIsRefused() {
    Trials slow =
        Trials.of(new Raft(), idle(3).initialLeader(2)).with(2, "heartbeat", Time.seconds(10));
    assertThatThrownBy(() -> booting(slow).run(1, 1))
        .isInstanceOf(InvalidSetting.class)
        .hasMessageContaining("does not elect");
  }

  private static Setup.Builder idle(int voters) {
    return Setup.voters(voters).duration(Time.SECOND);
  }

  /** Runs the protocol as if it did not know how to construct a start. */
  private static Simulator booting(Trials trials) {
    Protocol real = trials.protocol();
    Object booted =
        Proxy.newProxyInstance(
            Protocol.class.getClassLoader(),
            new Class<?>[] {Protocol.class},
            (self, method, arguments) ->
                switch (method.getName()) {
                  case "settled" -> null;
                  case "settlingNanos" -> real.detectionNanos();
                  default -> method.invoke(real, arguments);
                });
    return new Simulator(trials.setup(), (Protocol) booted);
  }

  /** The means are within four standard errors of their difference. */
  private static void assertAlike(
      String name, List<Outage> some, List<Outage> others, ToLongFunction<Outage> figure) {
    double[] a = some.stream().mapToDouble(figure::applyAsLong).toArray();
    double[] b = others.stream().mapToDouble(figure::applyAsLong).toArray();
    double error = Math.sqrt(variance(a) / a.length + variance(b) / b.length);
    assertThat(mean(a)).as(name).isCloseTo(mean(b), within(4 * error));
  }

  private static double variance(double[] values) {
    double mean = mean(values);
    return mean(Arrays.stream(values).map(value -> (value - mean) * (value - mean)).toArray());
  }
}
