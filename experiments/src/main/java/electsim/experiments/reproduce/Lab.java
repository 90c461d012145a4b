package electsim.experiments.reproduce;

import electsim.scenarios.Scenario;
import electsim.scenarios.Shipped;
import electsim.scenarios.run.Runner;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/** Where experiments run their scenarios, with the user's overrides. It keeps every run. */
public final class Lab {
  private final Runner runner;
  private final Function<String, Scenario> loader;
  private final Map<String, Run> runs = new LinkedHashMap<>();

  /** Takes what makes a scenario of a shipped one's name. */
  public Lab(Runner runner, Function<String, Scenario> loader) {
    this.runner = runner;
    this.loader = loader;
  }

  /** Runs the scenarios as they ship, on every core. */
  public Lab() {
    this(new Runner(), Shipped::scenario);
  }

  /** Runs a shipped scenario, unless it has been run already. */
  public Run run(String name) {
    return runs.computeIfAbsent(name, any -> run(loader.apply(name)));
  }

  /** Runs a scenario that an experiment has derived from another. This run is not kept. */
  public Run run(Scenario scenario) {
    return new Run(scenario, runner.run(scenario));
  }

  /** By the names of their scenarios. */
  public Map<String, Run> runs() {
    return Collections.unmodifiableMap(runs);
  }
}
