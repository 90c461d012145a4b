package electsim.experiments.tune;

import electsim.core.model.Time;
import electsim.scenarios.Scenario;
import electsim.scenarios.run.Runner;
import java.util.List;

/** Tunes small scenarios with little effort, and with time to spare on any machine. */
final class Tunings {
  static final String CRASH = "{\"type\": \"crash\", \"target\": \"leader\"}";

  private Tunings() {}

  /** Three nodes on a LAN; {@code rest} holds any further keys, each followed by a comma. */
  static Scenario scenario(String algorithm, String faults, String rest) {
    return Scenario.parse(
        "{%s \"nodes\": 3, \"algorithms\": [%s], \"faults\": [%s], \"trials\": 300}"
            .formatted(rest, algorithm, faults));
  }

  static String pauses(String every, String length) {
    return "{\"type\": \"pause\", \"target\": \"leader\", \"every\": \"%s\", \"for\": \"%s\"}"
        .formatted(every, length);
  }

  static Goal goal(String budget) {
    return new Goal(Budget.parse(budget), Time.HOUR, 100_000);
  }

  static List<Advice> all(Scenario scenario, String budget) {
    return Tuner.tune(scenario, goal(budget), new Runner(2)).results();
  }

  static Advice tune(Scenario scenario, String budget) {
    List<Advice> all = all(scenario, budget);
    if (all.size() != 1) {
      throw new AssertionError("expected one recommendation, not " + all.size());
    }
    return all.get(0);
  }
}
